"""The RP2040's pins and buses, with the errors that CircuitPython raises for them."""

import errno
import random

from pocket2048.sim.circuit import Circuit
from pocket2048.virtual.boards import IMAGINED, is_analog, is_i2c_pair, is_spi_pair
from pocket2048.virtual.colour_panel import ColourPanel
from pocket2048.virtual.panel import Panel
from pocket2048.virtual.rig import Pin

# A rough cost of compositing, so that animations have about as many frames as on the device.
_COMPOSE_MS_PER_BYTE = 0.03
_COMPOSE_MS_PER_COLOUR_BYTE = 0.0025
# The RP2040 and RP2350 deal out their PWM counters in turn, each to two neighbouring pins.
_PWM_COUNTERS = 8
# Some modules are slow to answer. This is half of what u8g2 allows them.
_DEAF_AFTER_RESET_MS = 50


class Part:
    def __init__(self, circuit: Circuit, *pins: Pin) -> None:
        circuit.claim(*pins)
        self.circuit, self.pins = circuit, pins

    def deinit(self) -> None:
        self.circuit.release(*self.pins)
        self.pins = ()


class DigitalInOut(Part):
    def switch_to_output(self, value: bool = False) -> None:
        self.value = value

    @property
    def value(self) -> bool:
        return self.circuit.outputs.get(self.pins[0].gpio, False)

    @value.setter
    def value(self, value: bool) -> None:
        self.circuit.outputs[self.pins[0].gpio] = value
        if not self.circuit.is_wired(RESET=self.pins[0]):
            return
        if value:
            self.circuit.reset_at = self.circuit.clock.now
            self.circuit.has_stray_bit = False
        else:
            self.circuit.panel.power_up()


class AnalogIn(Part):
    def __init__(self, circuit: Circuit, pin: Pin) -> None:
        if not is_analog(pin.gpio):
            raise ValueError("Invalid pin")
        super().__init__(circuit, pin)
        self._noise = random.Random(pin.gpio)

    @property
    def value(self) -> int:
        self.circuit.clock.wait(0.01)
        share = self.circuit.voltage(self.pins[0].gpio) + self._noise.uniform(-0.02, 0.02)
        return round(65535 * min(max(share, 0), 1))


class PWMOut(Part):
    def __init__(
        self,
        circuit: Circuit,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        backlight = circuit.rig.display.pins.get("BACKLIGHT")
        self._is_backlight = pin.gpio == backlight
        if (
            backlight is not None
            and pin.gpio != backlight
            and _share_a_counter(pin.gpio, backlight)
        ):
            raise RuntimeError("Internal resource(s) in use")
        super().__init__(circuit, pin)
        self.frequency = frequency
        self._duty_cycle = 0
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._duty_cycle

    @duty_cycle.setter
    def duty_cycle(self, duty_cycle: int) -> None:
        circuit = self.circuit
        if self._is_backlight and isinstance(circuit.panel, ColourPanel):
            circuit.panel.set_backlight(duty_cycle / 0xFFFF, circuit.clock.now)
        elif (duty_cycle or self._duty_cycle) and not circuit.pwm_stopped:
            circuit.tones.append((circuit.clock.now, self.frequency if duty_cycle else 0))
        self._duty_cycle = duty_cycle


def _share_a_counter(first: int, second: int) -> bool:
    return max(first, second) < IMAGINED and (first // 2 - second // 2) % _PWM_COUNTERS == 0


def neopixel_write(output: DigitalInOut, data: bytes) -> None:
    green, red, blue = data[:3]
    output.circuit.glow = red, green, blue


class Bus(Part):
    _locked = False

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def transmit(self, length: int, bits_per_byte: int, frequency: int) -> float:
        if not self._locked:
            raise RuntimeError("Function requires lock")
        is_colour = self.circuit.rig.display.is_colour
        compose_ms = _COMPOSE_MS_PER_COLOUR_BYTE if is_colour else _COMPOSE_MS_PER_BYTE
        self.circuit.clock.spend(length * (bits_per_byte * 1000 / frequency + compose_ms))
        return self.circuit.clock.now


class I2C(Bus):
    def __init__(self, circuit: Circuit, scl: Pin, sda: Pin, *, frequency: int = 100_000) -> None:
        if not is_i2c_pair(sda.gpio, scl.gpio):
            raise ValueError("Invalid pins")
        if frequency > 1_000_000:
            raise ValueError("frequency must be <= 1000000")
        super().__init__(circuit, scl, sda)
        self.frequency = frequency
        has_display = circuit.display_plugged and circuit.is_wired(SCL=scl, SDA=sda)
        if not (has_display if circuit.pull_ups is None else circuit.pull_ups):
            self.deinit()
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")

    def probe(self, address: int) -> bool:
        self.transmit(1, 9, self.frequency)
        return self._answers(address)

    def writeto(self, address: int, buffer: bytes) -> None:
        if not buffer and self.circuit.rig.board.platform == "Espressif":
            # ESP-IDF refuses a write of no bytes.
            raise OSError(errno.EIO, "Input/output error")
        at = self.transmit(len(buffer) + 1, 9, self.frequency)
        if not self._answers(address):
            raise OSError(errno.ENODEV, "No such device")
        assert isinstance(self.circuit.panel, Panel)
        self.circuit.panel.receive_i2c(bytes(buffer), at)

    def _answers(self, address: int) -> bool:
        if address != self.circuit.rig.display.address:
            return False
        scl, sda = self.pins
        has_started = self.circuit.clock.now - self.circuit.reset_at >= _DEAF_AFTER_RESET_MS
        return has_started and self.circuit.reaches_display(SCL=scl, SDA=sda)


class SPI(Bus):
    def __init__(self, circuit: Circuit, clock: Pin, MOSI: Pin) -> None:
        if not is_spi_pair(clock.gpio, MOSI.gpio):
            raise ValueError("Invalid pins")
        super().__init__(circuit, clock, MOSI)
        self._rests_high = False
        self.configure(baudrate=250_000)

    def configure(self, *, baudrate: int, polarity: int = 0, phase: int = 0) -> None:
        self.frequency = baudrate
        if polarity and not self._rests_high:
            self.circuit.has_stray_bit = True
        self._rests_high = polarity == phase == 1

    def write(self, buffer: bytes) -> None:
        circuit, wired = self.circuit, self.circuit.rig.display.pins
        at = self.transmit(len(buffer), 8, self.frequency)
        if "CS" in wired:
            selected = circuit.outputs.get(wired["CS"]) is False
        else:
            # With nothing to mark the start of a byte, an LCD follows only SPI mode 3.
            is_in_step = self._rests_high and not circuit.has_stray_bit
            selected = is_in_step or not circuit.rig.display.is_colour
        if selected and circuit.reaches_display(SCK=self.pins[0], MOSI=self.pins[1]):
            circuit.panel.receive(bytes(buffer), circuit.outputs.get(wired["DC"], False), at)
