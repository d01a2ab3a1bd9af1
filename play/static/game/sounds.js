// Three quiet sounds, made here. Each note is its pitch in Hz, its start and its length in seconds.

const NOTES = {
  flip: [[170, 0, 0.05]],
  call: [
    [587, 0, 0.12],
    [880, 0.07, 0.22],
  ],
  win: [
    [523, 0, 0.2],
    [659, 0.14, 0.2],
    [784, 0.28, 0.2],
    [1047, 0.42, 0.7],
  ],
};
let audio;

export function sound(name) {
  if (!document.body.classList.contains("sound") || !NOTES[name]) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [frequency, start, length] of NOTES[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0.12, at);
    loudness.gain.exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

// A browser lets sound begin only in answer to a press.
document.querySelector("[data-choice=sound]").addEventListener("change", () => sound("call"));
document.addEventListener("pointerup", () => audio?.resume());
