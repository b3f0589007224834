// What rp2040js lacks for running CircuitPython: flash, its cache, sleep and a few registers.

const FLASH = 0x10000000;
const RAM = 0x20000000;
const VECTOR_TABLE = FLASH + 0x100;
const CACHE_SETS = 1024; // 16 KB, two-way, in lines of 8 bytes
const CACHE_MISS_CYCLES = 116;
const STARTING_TIMER_READ_CYCLES = 2000;
const BATCH_CYCLES = 64;
const PIO_STEPS = 4;
const ERASE_NANOS_PER_BYTE = 45e6 / 4096;
const PROGRAM_NANOS_PER_BYTE = 0.4e6 / 256;

export class Chip {
  idleNanos = 0;
  /** While set, the processor works and no time passes. Benchmarks measure in these gaps. */
  frozen = false;
  /** Until USB starts, CircuitPython mostly spins on the timer, waiting for a safe-mode reset. */
  starting = true;
  #asleep = false;
  #stallCycles = 0;
  #cache = new Int32Array(CACHE_SETS * 2).fill(-1);

  constructor({ RP2040, BasePeripheral }, { bootrom, flash, oscillator }, emit) {
    const mcu = new RP2040();
    this.mcu = mcu;
    this.emit = emit;
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    mcu.loadBootrom(bootrom);
    mcu.flash.set(flash);
    this.#replaceFlashRoutines();
    this.#modelCache();

    let reads = 0;
    const registers = (read) => Object.assign(new BasePeripheral(mcu, ""), { readUint32: read });
    const randomBit = () => oscillator[reads++ % oscillator.length];
    mcu.peripherals[0x40060] = registers((offset) => (offset === 0x1c ? randomBit() : 0xffffffff));
    mcu.peripherals[0x40064] = registers((offset) => (offset === 8 ? 0x100 : 0)); // power-on reset
    mcu.peripherals[0x40058].onWatchdogTrigger = () => {
      throw new Error("the chip reset itself");
    };
    const timer = mcu.peripherals[0x40054];
    const readTimer = timer.readUint32.bind(timer);
    timer.readUint32 = (offset) => {
      if (this.starting) this.#stallCycles += STARTING_TIMER_READ_CYCLES;
      return readTimer(offset);
    };
    mcu.qspi[1].padValue |= 0x40; // BOOTSEL is released
    mcu.qspi[1].setInputValue(true);
    for (const pio of mcu.pio) pio.run = () => {}; // stepped below, in emulated time

    mcu.core.VTOR = VECTOR_TABLE;
    mcu.core.reset();
  }

  runUntil(nanos) {
    const { core, clock, pio } = this.mcu;
    while (clock.nanos < nanos) {
      if (this.#asleep) {
        // A pending interrupt ends the sleep even while interrupts are masked.
        this.#asleep = !(core.pendingInterrupts & core.enabledInterrupts);
        if (this.#asleep) this.#idle(nanos - clock.nanos);
        continue;
      }
      // Advancing the clock is slow, so it is done for a microsecond or so at a time.
      core.cycles = this.#stallCycles = 0;
      while (core.cycles < BATCH_CYCLES && !core.waiting) core.executeInstruction();
      if (!this.frozen) clock.tick(((core.cycles + this.#stallCycles) * 1e9) / this.mcu.clkSys);
      for (const block of pio) {
        for (let step = 0; step < PIO_STEPS && !block.stopped; step++) block.step();
      }
      if (core.waiting) {
        core.waiting = false;
        this.#asleep = true;
      }
    }
  }

  #idle(limit) {
    const { clock } = this.mcu;
    const span = clock.nextAlarm ? Math.min(limit, clock.nanosToNextAlarm) : limit;
    this.idleNanos += span;
    clock.tick(span);
  }

  /** Turns each flash routine of the boot ROM into a breakpoint, which is served here. */
  #replaceFlashRoutines() {
    const { mcu } = this;
    const routines = {
      IF: () => {},
      EX: () => {},
      CX: () => {},
      FC: () => this.#cache.fill(-1),
      RE: (offset, length) => {
        mcu.flash.fill(0xff, offset, offset + length);
        this.emit("erase", offset);
        mcu.clock.tick(length * ERASE_NANOS_PER_BYTE);
      },
      RP: (offset, source, length) => {
        for (let i = 0; i < length; i++) mcu.flash[offset + i] &= mcu.readUint8(source + i);
        this.emit(
          "program",
          offset,
          Buffer.from(mcu.flash.subarray(offset, offset + length)).toString("hex"),
        );
        mcu.clock.tick(length * PROGRAM_NANOS_PER_BYTE);
      },
    };
    const names = Object.keys(routines);
    const rom = new Uint16Array(mcu.bootrom.buffer);
    for (let entry = rom[0x14 / 2] / 2; rom[entry]; entry += 2) {
      const index = names.indexOf(String.fromCharCode(rom[entry] & 0xff, rom[entry] >> 8));
      if (index >= 0) rom.set([0xbe80 + index, 0x4770], rom[entry + 1] >> 1); // bkpt; bx lr
    }
    mcu.onBreak = (code) => {
      const routine = routines[names[code - 0x80]];
      if (!routine) throw new Error(`the firmware stopped at 0x${mcu.core.PC.toString(16)}`);
      routine(...mcu.core.registers);
    };
  }

  #modelCache() {
    const { core, flash, flash16, flashView, sram, sramView } = this.mcu;
    const { mcu } = this;
    const cache = this.#cache;
    const cached = (address) => {
      const offset = address & 0xffffff;
      const line = offset >> 3;
      const newest = (line % CACHE_SETS) * 2;
      if (cache[newest] !== line) {
        if (cache[newest + 1] !== line) this.#stallCycles += CACHE_MISS_CYCLES;
        cache[newest + 1] = cache[newest];
        cache[newest] = line;
      }
      return offset;
    };
    const inFlash = (address) => address >>> 24 === FLASH >>> 24;
    const inRam = (address) => address >= RAM && address < RAM + sram.length - 3;
    core.readUint8 = (a) => (inFlash(a) ? flash[cached(a)] : mcu.readUint8(a));
    core.readUint16 = (a) => {
      if (inFlash(a)) return flash16[cached(a) >> 1];
      return inRam(a) ? sramView.getUint16(a - RAM, true) : mcu.readUint16(a);
    };
    core.readUint32 = (a) => {
      if (inRam(a)) return sramView.getUint32(a - RAM, true);
      return inFlash(a) ? flashView.getUint32(cached(a), true) : mcu.readUint32(a);
    };
    // rp2040js looks for a peripheral first, which makes writes to RAM its slowest step.
    core.writeUint32 = (a, value) =>
      inRam(a) ? sramView.setUint32(a - RAM, value, true) : mcu.writeUint32(a, value);
  }
}
