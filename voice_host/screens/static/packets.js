// An AudioWorklet: the microphone at any sample rate in, and numbered packets of 16 kHz PCM out.

const RATE = 16000;
const PACKET = 1600; // samples
const STEP = sampleRate / RATE;
const CUTOFF = 0.92 * Math.min(1, 1 / STEP); // of the input's highest frequency. What is above would fold down
const REACH = Math.ceil(16 / CUTOFF); // input samples on each side of an output sample
const PHASES = 128;
const RING = 8192;

// A sinc under a Blackman window, for each place between two input samples.
const FILTERS = Array.from({ length: PHASES + 1 }, (_, phase) =>
  Float32Array.from({ length: 2 * REACH }, (_, tap) => {
    const x = Math.PI * (tap - REACH + 1 - phase / PHASES);
    const window = 0.42 + 0.5 * Math.cos(x / REACH) + 0.08 * Math.cos((2 * x) / REACH);
    return window * (x ? Math.sin(CUTOFF * x) / x : CUTOFF);
  }),
);

class Packets extends AudioWorkletProcessor {
  ring = new Float32Array(RING);
  taken = 0;
  made = 0;
  packet = new Int16Array(PACKET);

  process([[sound]], [[output]]) {
    // With no input there is silence, so that the numbers keep time.
    for (let at = 0; at < output.length; at++) this.ring[this.taken++ % RING] = sound?.[at] ?? 0;
    while (this.made * STEP + REACH + 1 < this.taken) {
      this.packet[this.made % PACKET] = Math.round(32767 * Math.max(-1, Math.min(1, this.sample(this.made * STEP))));
      if (++this.made % PACKET === 0) this.port.postMessage({ number: this.made - PACKET, samples: this.packet });
    }
    return true;
  }

  sample(place) {
    const whole = Math.floor(place);
    const filter = FILTERS[Math.round((place - whole) * PHASES)];
    const first = (whole - REACH + 1 + RING) % RING;
    let sum = 0;
    for (let tap = 0; tap < filter.length; tap++) sum += filter[tap] * this.ring[(first + tap) & (RING - 1)];
    return sum;
  }
}

registerProcessor("packets", Packets);
