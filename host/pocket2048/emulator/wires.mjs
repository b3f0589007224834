// Buttons and the display's bus. Bytes are passed on undecoded, with the time they took.

import { Switches } from "./switches.mjs";

const LOW = 0;
const HIGH = 1;
const PULLED_UP = 3;
const FIRST_ANALOG = 26;
const I2C_BLOCKS = [0x40044, 0x40048];
const RESETS = 0x4000c;
const PWM = { block: 0x40050, counters: 8, stride: 0x14, compare: 0x0c, top: 0x10 };
const I2C = { target: 0x04, data: 0x10, high: 0x1c, low: 0x20, status: 0x34, enable: 0x6c };
const SPI_CONTROL = 0;
const CLOCK_RESTS_HIGH = 1 << 6;
const I2C_ABORT_SOURCE = 0x80;
const I2C_STOP = 1 << 9;
const I2C_SENT_AND_STOPPED = (1 << 4) | (1 << 9);
// Some I2C modules are slow to answer. This is half of what u8g2 allows them.
const DEAF_AFTER_RESET_NANOS = 50e6;

const hex = (bytes) => Buffer.from(bytes).toString("hex");

export class Wires {
  displayPlugged = true;
  flushSpi = () => {};
  #acknowledging = false;
  #deafUntil = 0;
  /** Whether the SPI clock has risen to rest since the reset, which a panel with no CS counts. */
  #strayBit = false;

  constructor({ BasePeripheral }, mcu, rig, emit) {
    Object.assign(this, { mcu, rig, emit });
    this.switches = new Switches(mcu, rig, (gpio) => this.#update(gpio));
    const { SDA, SCK, RESET, BACKLIGHT } = rig.display.pins;
    mcu.gpio[RESET]?.addListener((state) => {
      this.#strayBit = false;
      if (state !== HIGH) emit("reset");
      else if (SDA !== undefined) this.#deafUntil = mcu.clock.nanos + DEAF_AFTER_RESET_NANOS;
    });
    for (const [gpio] of rig.stick) this.setVoltage(gpio, 0.5);
    if (SDA !== undefined) this.#answerProbes();
    if (SCK !== undefined) this.#wireSpi(mcu.spi[(SCK >> 3) & 1]);
    if (BACKLIGHT !== undefined) this.#wireBacklight(new BasePeripheral(mcu, "PWM"), BACKLIGHT);
    I2C_BLOCKS.forEach((_, index) => {
      this.#wireI2c(new BasePeripheral(mcu, "I2C"), index);
    });
    for (const pin of mcu.gpio) pin.addListener(() => this.#update(pin.index));
  }

  setVoltage(gpio, share) {
    this.mcu.adc.channelValues[gpio - FIRST_ANALOG] = Math.round(share * 4095);
  }

  /** A reset pin holds the panel in reset until it is driven high. */
  get #awake() {
    const reset = this.mcu.gpio[this.rig.display.pins.RESET];
    const started = !reset || (reset.value === HIGH && this.mcu.clock.nanos >= this.#deafUntil);
    return this.displayPlugged && started;
  }

  #update(gpio) {
    const pin = this.mcu.gpio[gpio];
    const { SDA, SCL } = this.rig.display.pins;
    let level = this.switches.level(gpio) ?? (pin.value === HIGH || pin.value === PULLED_UP);
    // The display module carries the pull-ups.
    if (this.displayPlugged && (gpio === SDA || gpio === SCL)) {
      level = pin.value !== LOW && !(gpio === SDA && this.#acknowledging);
    }
    pin.setInputValue(level);
  }

  /** The chip cannot send an empty write, so CircuitPython probes an address by hand. */
  #answerProbes() {
    const { pins, address } = this.rig.display;
    const [sda, scl] = [this.mcu.gpio[pins.SDA], this.mcu.gpio[pins.SCL]];
    let bits = [];
    sda.addListener((state) => {
      if (state === LOW && scl.value !== LOW) bits = [];
    });
    scl.addListener((state, previous) => {
      if (previous === LOW) bits.push(sda.value === LOW ? 0 : 1);
      if (state !== LOW) return;
      this.#acknowledging =
        this.#awake && bits.length === 8 && parseInt(bits.join(""), 2) === address << 1;
      this.#update(pins.SDA);
    });
  }

  /** The SDK waits for each byte to leave, so a write simply takes the byte's time. */
  #wireI2c(block, index) {
    const { mcu, rig } = this;
    const registers = new Map();
    const wiredHere = ((rig.display.pins.SDA ?? -1) >> 1) % 2 === index;
    const answered = () =>
      this.#awake && wiredHere && registers.get(I2C.target) === rig.display.address;
    let message = [];
    block.readUint32 = (offset) => {
      if (offset === I2C.status) return I2C_SENT_AND_STOPPED;
      if (offset === I2C_ABORT_SOURCE) return answered() ? 0 : 1;
      return registers.get(offset) ?? 0;
    };
    block.writeUint32 = (offset, value) => {
      registers.set(offset, value);
      if (offset !== I2C.data || !answered()) return;
      const bitNanos = ((registers.get(I2C.high) + registers.get(I2C.low)) * 1e9) / mcu.clkSys;
      // Nine bits a byte. The first also bears the address, the start and the stop.
      mcu.clock.tick(bitNanos * (message.length ? 9 : 20));
      message.push(value & 0xff);
      if (value & I2C_STOP) {
        this.emit("i2c", hex(message), (bitNanos * (9 * message.length + 11)) / 1e6);
        message = [];
      }
    };
    mcu.peripherals[I2C_BLOCKS[index]] = block;

    const resets = mcu.peripherals[RESETS];
    const write = resets.writeUint32.bind(resets);
    resets.writeUint32 = (offset, value) => {
      if (offset === 0 && value & (8 << index)) registers.delete(I2C.enable);
      write(offset, value);
    };
  }

  /** Only the duty cycle is passed on. Toggling the pin 100,000 times a second would be slow. */
  #wireBacklight(block, gpio) {
    const registers = new Map();
    const counter = ((gpio >> 1) % PWM.counters) * PWM.stride;
    block.readUint32 = (offset) => registers.get(offset) ?? 0;
    block.writeUint32 = (offset, value) => {
      registers.set(offset, value);
      if (offset !== counter + PWM.compare) return;
      const compare = (value >>> (16 * (gpio & 1))) & 0xffff;
      // With no CS pin, nothing has yet marked the end of the last pixels.
      this.flushSpi();
      this.emit("backlight", Math.min(1, compare / (block.readUint32(counter + PWM.top) + 1)));
    };
    this.mcu.peripherals[PWM.block] = block;
  }

  #wireSpi(spi) {
    const { DC, CS } = this.rig.display.pins;
    const [dc, cs] = [this.mcu.gpio[DC], this.mcu.gpio[CS]];
    const sent = this.mcu.clock.createAlarm(() => spi.completeTransmit(0));
    const byteNanos = () => 8e9 / spi.clockFrequency;
    let bytes = [];
    let isData = false;
    const flush = () => {
      if (bytes.length) this.emit("spi", hex(bytes), (bytes.length * byteNanos()) / 1e6, isData);
      bytes = [];
    };
    dc.addListener(flush);
    cs?.addListener(flush);
    this.flushSpi = flush;
    const write = spi.writeUint32.bind(spi);
    spi.writeUint32 = (offset, value) => {
      const rising = offset === SPI_CONTROL ? value & ~spi.readUint32(offset) : 0;
      if (rising & CLOCK_RESTS_HIGH) this.#strayBit = true;
      write(offset, value);
    };
    spi.onTransmit = (byte) => {
      isData = dc.value === HIGH;
      if ((cs ? cs.value === LOW : !this.#strayBit) && this.#awake) bytes.push(byte);
      sent.schedule(byteNanos());
    };
  }
}
