"""CircuitPython's official image for a board: fetched once, checked, and kept."""

import os
from pathlib import Path

import requests
from tqdm import tqdm

from pocket2048 import UserError
from pocket2048.drive.settings_file import LATEST
from pocket2048.paths import LARGEST_FILE, data_folder, write_whole
from pocket2048.virtual import uf2
from pocket2048.virtual.boards import TABLE

VERSION = ".".join(map(str, LATEST))
_SERVER = "https://downloads.circuitpython.org"
_PATIENCE_SECONDS = 30
_CHUNK = 65_536


def image_for(board_id: str) -> Path:
    name = f"adafruit-circuitpython-{board_id}-en_US-{VERSION}.uf2"
    path = data_folder() / "circuitpython" / name
    if not path.is_file():
        server = os.environ.get("CIRCUITPYTHON_MIRROR") or _SERVER
        address = f"{server.rstrip('/')}/bin/{board_id}/en_US/{name}"
        print(f"Fetching {address}")
        try:
            image = uf2.parse(_download(address), "What the server sent")
        except requests.RequestException as error:
            raise UserError(
                f"The download failed: {_cause(error, board_id)}. Nothing was changed. Get the "
                f".uf2 from https://circuitpython.org/board/{board_id}/ and pass it with --uf2."
            ) from None
        require_board(image, board_id)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, image.data)
    return path


def require_board(image: uf2.Uf2, board_id: str) -> None:
    if not image.is_for(board_id):
        raise UserError(f"That image is for {image.name}, not {board_id}. Nothing was changed.")


def _download(address: str) -> bytes:
    data = bytearray()
    with requests.get(address, stream=True, timeout=_PATIENCE_SECONDS) as reply:
        reply.raise_for_status()
        size = int(reply.headers.get("Content-Length", 0))
        # The bar shows only on a terminal.
        with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=None) as bar:
            for chunk in reply.iter_content(_CHUNK):
                data += chunk
                bar.update(len(chunk))
                if len(data) > LARGEST_FILE:
                    raise UserError(f"{address} is too large to be CircuitPython.")
    return bytes(data)


def _cause(error: requests.RequestException, board_id: str) -> str:
    if not isinstance(error, requests.HTTPError) or error.response is None:
        return f"the server could not be reached, or the link broke ({type(error).__name__})"
    answer = f"the server answered {error.response.status_code} {error.response.reason}"
    if board_id in TABLE:
        return answer
    return f"{answer}, so {board_id} may not be a board's id"
