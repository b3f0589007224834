// Serves one emulated board to emulator.py, in lines of JSON.
// The first line describes the board. Each later one runs it to a time and returns what happened.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { Chip } from "./chip.mjs";
import { Wires } from "./wires.mjs";

const rp2040js = createRequire(import.meta.url)(process.argv[2]);
const PROBE_LENGTH = 5;

function build(setup) {
  const events = [];
  const emit = (kind, ...details) => events.push([kind, chip.mcu.clock.nanos / 1e6, ...details]);
  const chip = new Chip(rp2040js, { ...setup, flash: readFileSync(setup.flash) }, emit);
  const { mcu } = chip;
  const wires = new Wires(rp2040js, mcu, setup.rig, emit);
  const { switches } = wires;
  const serial = new rp2040js.USBCDC(mcu.usbCtrl);
  // The console drops what is printed before USB is set up, so the host answers at once.
  Object.assign(mcu.usbCtrl, { readDelayMicroseconds: 0, writeDelayMicroseconds: 0 });
  mcu.usbCtrl.onUSBEnabled = () => {
    chip.starting = false;
    if (!setup.onBattery) mcu.usbCtrl.resetAlarm.schedule(0);
  };
  serial.onSerialData = (bytes) => emit("serial", Buffer.from(bytes).toString("hex"));

  // Benchmarks report on UART0: a letter and a 32-bit number. "[" and "]" stop and start time.
  const probe = [];
  mcu.uart[0].onByte = (byte) => {
    if (probe.push(byte) < PROBE_LENGTH) return;
    const report = Buffer.from(probe.splice(0));
    const tag = String.fromCharCode(report[0]);
    if ("[]".includes(tag)) chip.frozen = tag === "[";
    else emit("probe", tag, report.readInt32LE(1));
  };

  const edges = mcu.gpio.map(() => 0);
  for (const pin of mcu.gpio) pin.addListener(() => edges[pin.index]++);

  const later = (at, change) =>
    mcu.clock.createAlarm(change).schedule(Math.max(0, at * 1e6 - mcu.clock.nanos));

  return ({ until, contacts, voltages, typed, plugged }) => {
    wires.displayPlugged = plugged;
    for (const byte of Buffer.from(typed)) serial.sendSerialByte(byte);
    for (const [at, gpio, closed] of contacts) later(at, () => switches.setContact(gpio, closed));
    for (const [at, gpio, share] of voltages) later(at, () => wires.setVoltage(gpio, share));
    try {
      chip.runUntil(until * 1e6);
    } catch (error) {
      emit("halt", error.message);
    }
    wires.flushSpi();
    return { events: events.splice(0), idle: chip.idleNanos / 1e6, edges };
  };
}

let serve;
for await (const line of createInterface({ input: process.stdin })) {
  if (serve) console.log(JSON.stringify(serve(JSON.parse(line))));
  else serve = build(JSON.parse(line));
}
