import { checkOptions, checkValue, isOptionsObject, optionsIn, type Schema } from "../../options/checkOptions.js";
import { kind, NUMBER, numberThat, POSITIVE, required } from "../../options/kinds.js";

export interface Wave {
    /** Where it travels, in the xz plane: [x, z] of any length, or an angle in radians from +x towards +z. */
    direction: number | readonly [x: number, z: number];
    wavelength: number;
    amplitude: number;
    /**
     * Q: how far points sway sideways, in amplitudes. 0 gives a sine wave. By default 1, or less if crests would loop.
     */
    steepness?: number;
    /** φ, in radians. */
    phase?: number;
    /** ω, in radians a second. By default √(9.81 k), as on deep water. */
    angularFrequency?: number;
}

export interface Wind {
    /** Where it blows, as a wave's direction. By default along +x. */
    direction?: Wave["direction"];
    /** In metres a second. It sets the heights. By default 6. */
    speed?: number;
    /** The longest wavelength. By default 0.6 speed², near the peak of a fully grown sea. */
    size?: number;
    /** 1 to 64. By default 16. */
    count?: number;
    /** How far waves stray from the wind, in radians each way. By default 0.9. */
    spread?: number;
    /** Σ Q k A, from 0 for round crests to 1 for cusps. By default 0.85. */
    choppiness?: number;
    seed?: number;
}

export const MAX_WAVES = 64;
export const GRAVITY = 9.81;
/** The longest drawn wave over the shortest. */
const WAVELENGTH_SPAN = 24;

export const angleOf = (direction: Wave["direction"]): number =>
    typeof direction === "number" ? direction : Math.atan2(direction[1], direction[0]);
export const wavenumberOf = ({ wavelength }: Wave): number => (2 * Math.PI) / wavelength;

const DIRECTION = kind("an angle, or [x, z] with some length", (value) =>
    Array.isArray(value)
        ? value.length === 2 && value.every(Number.isFinite) && value.some(Boolean)
        : Number.isFinite(value),
);
const COUNT = numberThat(
    `a whole number from 1 to ${MAX_WAVES}`,
    (value) => Number.isInteger(value) && value >= 1 && value <= MAX_WAVES,
);

const WAVE: Schema<Wave> = {
    direction: required(DIRECTION),
    wavelength: required(POSITIVE),
    amplitude: required(NUMBER),
    steepness: NUMBER,
    phase: NUMBER,
    angularFrequency: NUMBER,
};

const WIND: Schema<Wind> = {
    direction: DIRECTION,
    speed: POSITIVE,
    size: POSITIVE,
    count: COUNT,
    spread: NUMBER,
    choppiness: numberThat("from 0 to 1", (value) => value >= 0 && value <= 1),
    seed: NUMBER,
};

export function checkedWaves(waves: readonly Wave[]): Wave[] {
    if (!Array.isArray(waves)) throw new TypeError("A wave set needs a list of waves.");
    checkValue("WaveSet", "the number of waves", waves.length, COUNT);
    return waves.map((wave: Wave, i) => checkOptions(`WaveSet, Wave ${i}`, wave, WAVE));
}

/** Release 0.2 saved whatever else a wave held, and nulls. Such files must still open. */
export function savedWaves(waves: readonly Wave[]): Wave[] {
    const known = (wave: Wave): unknown =>
        Object.fromEntries(Object.entries(optionsIn<Wave>(WAVE, wave)).filter(([, value]) => value !== null));
    return checkedWaves(
        Array.isArray(waves)
            ? waves.map((wave: Wave) => (isOptionsObject(wave) ? (known(wave) as Wave) : wave))
            : waves,
    );
}

/** Park and Miller's minimal standard generator. */
function randomNumbers(seed: number): () => number {
    const modulus = 2 ** 31 - 1;
    let state = (Math.floor(Math.abs(Math.sin(seed + 1)) * 1e9) % (modulus - 1)) + 1;
    return () => (state = (state * 48271) % modulus) / modulus;
}

export function drawWaves(wind: Wind): Wave[] {
    const {
        direction = 0,
        speed = 6,
        size = 0.6 * speed ** 2,
        count = 16,
        spread = 0.9,
        choppiness = 0.85,
        seed = 1,
    } = checkOptions("WaveSet, Wind", wind, WIND);
    const random = randomNumbers(seed);
    const wavelengths = Array.from(
        { length: count },
        (_, i) => size / WAVELENGTH_SPAN ** ((i + (i ? random() - 0.5 : 0)) / Math.max(count, 4)),
    );
    // Pierson and Moskowitz's significant height, 0.21 U²/g, is four times the surface's deviation. Short seas break
    // sooner.
    const deviation = Math.min((0.21 * speed ** 2) / GRAVITY, size / 14) / 4;
    const slope = (deviation * Math.SQRT2) / Math.hypot(...wavelengths);
    return wavelengths.map((wavelength, i) => ({
        direction: angleOf(direction) + (2 * random() - 1) * spread * (i ? 1 : 0),
        wavelength,
        amplitude: slope * wavelength,
        steepness: Math.min(2, choppiness / (count * 2 * Math.PI * slope)),
        phase: 2 * Math.PI * random(),
    }));
}
