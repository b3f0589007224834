"""A drive as the bytes of its FAT file system."""

import tempfile
import warnings
from pathlib import Path

from folder2uf2 import SECTOR, FatBuilder, Geometry, Node

from pocket2048 import UserError
from pocket2048.drive.files import Files

# A fixed date in 2025, so that the same files make the same image.
_WRITTEN_AT = 1_750_000_000
_LABEL = slice(43, 54)


def image_of(files: Files, size: int) -> bytes:
    """A volume of this size, up to its last used cluster. What lies after that does not matter."""
    volume = FatBuilder(Geometry(size // SECTOR), volume_id=2048, build_ts=_WRITTEN_AT)
    try:
        volume.layout(_tree_of(files))
    except ValueError:
        raise UserError(
            f"Those files take {sum(map(len, files.values())) // 1024} KB, and with their folders "
            f"that is too much for this board's {size // 1024} KB drive."
        ) from None
    # Like CircuitPython, folder2uf2 leaves the label out of the boot sector, and fsck.fat objects.
    volume.image[_LABEL] = b"CIRCUITPY  "
    return bytes(volume.image[: volume.used_bytes()])


def files_in(image: bytes, size: int) -> Files:
    """Only the emulator needs this, so pyfatfs comes with that extra."""
    with warnings.catch_warnings(action="ignore"):  # it warns of its own use of pkg_resources
        from pyfatfs.PyFatFS import PyFatFS

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "drive")
        path.write_bytes(image.ljust(size, b"\0"))
        try:
            with PyFatFS(str(path), read_only=True) as drive:
                return {name[1:]: drive.readbytes(name) for name in drive.walk.files()}
        except Exception as error:  # pyfatfs raises many kinds
            raise UserError(f"The drive in that image is damaged ({error}).") from None


def _tree_of(files: Files) -> Node:
    folders = {"": Node("", is_dir=True, ts=_WRITTEN_AT)}

    def folder_at(path: str) -> Node:
        if path not in folders:
            parent, _, name = path.rpartition("/")
            folders[path] = Node(name, is_dir=True, ts=_WRITTEN_AT)
            folder_at(parent).children.append(folders[path])
        return folders[path]

    for path, data in files.items():
        parent, _, name = path.rpartition("/")
        folder_at(parent).children.append(Node(name, data=data, ts=_WRITTEN_AT))
    return folders[""]
