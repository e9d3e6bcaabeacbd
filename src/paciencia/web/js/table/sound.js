/**
 * Soft sounds, made on the spot so that there is nothing to download.
 *
 * @import { Change } from "../game/session.js"
 * @import { Table } from "../main.js"
 */
import { isWon } from "../rules/position.js";

/** A pentatonic scale, in hertz: any of its notes sound well together. */
const SCALE = [523, 587, 659, 784, 880, 1047, 1175, 1319];

/** @param {Table} table */
export function playSounds({ session, settings }) {
  /** @type {AudioContext | undefined} browsers allow one only once the player has acted */
  let audio;
  // iOS suspends it at first and after any interruption, and resumes it only during a gesture.
  const wake = () => {
    if (audio && audio.state !== "running") audio.resume().catch(() => {});
  };
  addEventListener("touchend", wake);
  session.onChange((change) => {
    if (!settings.values.sound || change.kind === "pause" || change.kind === "resume") return;
    audio ??= new AudioContext();
    wake();
    const { taps, notes } = cueFor(change, isWon(session.position));
    for (let nth = 0; nth < taps; nth += 1) tap(audio, audio.currentTime + nth * 0.05);
    for (const [nth, note] of notes.entries())
      chime(audio, audio.currentTime + 0.15 + nth * 0.09, note);
  });
}

/**
 * @param {Change} change
 * @param {boolean} won
 */
function cueFor(change, won) {
  if (!("step" in change)) return { taps: 12, notes: [] };
  const { move, stages } = change.step;
  const taps = move === "deal" ? 8 : 1;
  if (change.kind === "undo") return { taps, notes: [] };
  if (won) return { taps, notes: SCALE };
  if (stages.length > 1) return { taps, notes: SCALE.slice(2, 6) };
  return { taps, notes: move !== "deal" && move.to === "f" ? [SCALE[4]] : [] };
}

/**
 * A card on felt: a puff of muffled noise.
 * @param {AudioContext} audio
 * @param {number} at
 */
function tap(audio, at) {
  const buffer = audio.createBuffer(1, Math.round(audio.sampleRate * 0.07), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const muffle = new BiquadFilterNode(audio, { type: "bandpass", frequency: 1100 });
  noise.connect(muffle).connect(fading(audio, at, 0.35, 0.07));
  noise.start(at);
}

/**
 * @param {AudioContext} audio
 * @param {number} at
 * @param {number} frequency
 */
function chime(audio, at, frequency) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  tone.connect(fading(audio, at, 0.08, 0.6));
  tone.start(at);
  tone.stop(at + 0.6);
}

/**
 * @param {AudioContext} audio
 * @param {number} at
 * @param {number} volume
 * @param {number} seconds
 */
function fading(audio, at, volume, seconds) {
  const node = new GainNode(audio, { gain: 0 });
  node.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.0001, at + seconds);
  node.connect(audio.destination);
  return node;
}
