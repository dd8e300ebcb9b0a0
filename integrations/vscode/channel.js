// Writes messages to daybook's pipe, which exists only while it records. It never waits, and writes no file.

const fs = require("node:fs");
const path = require("node:path");
const process = require("node:process");
const { Buffer } = require("node:buffer");

/** What has not found room in the pipe within this time is dropped. */
const PATIENCE_MS = 2000;
const RETRY_MS = 25;
const MAX_WAITING = 32;
const { O_WRONLY, O_NONBLOCK = 0 } = fs.constants;

const addressFile = process.env.DAYBOOK_HOME
  ? path.join(process.env.DAYBOOK_HOME, "channel")
  : require("./daybook.json").channel;
const waiting = [];
let count = 0;

/** Whether daybook is recording. Nothing is read from the editor while it is not. */
const isRecording = () => fs.existsSync(addressFile);

/** Writes as much of `bytes` as there is room for, and returns how much that was. Throws if there is no pipe of ours. */
function writeSome(bytes) {
  const descriptor = fs.openSync(fs.readFileSync(addressFile, "utf8").trim(), O_WRONLY | O_NONBLOCK);
  try {
    if (process.platform !== "win32") {
      const found = fs.fstatSync(descriptor);
      if (!found.isFIFO() || found.uid !== process.getuid()) throw new Error("It is not daybook's pipe.");
    }
    return fs.writeSync(descriptor, bytes);
  } finally {
    fs.closeSync(descriptor);
  }
}

function writeWaiting() {
  while (waiting.length) {
    const [next] = waiting;
    try {
      next.bytes = next.bytes.subarray(writeSome(next.bytes));
      if (next.bytes.length) continue;
    } catch (error) {
      const isFull = error.code === "EAGAIN" || error.code === "EBUSY";
      if (isFull && Date.now() < next.until) return void setTimeout(writeWaiting, RETRY_MS);
    }
    waiting.shift();
  }
}

const newId = () => `${process.pid}-${++count}`;

function send(fields, id = newId()) {
  if (waiting.length >= MAX_WAITING) return;
  const message = { source: "editor", id, at: Date.now() / 1000, ...fields };
  waiting.push({ bytes: Buffer.from(`\x1e${JSON.stringify(message)}\0`), until: Date.now() + PATIENCE_MS });
  if (waiting.length === 1) writeWaiting();
}

/** Says that something begins in this window now. What is later sent with the returned id belongs to this window. */
function begin() {
  const id = newId();
  send({ type: "begin" }, id);
  return id;
}

module.exports = { begin, isRecording, send };
