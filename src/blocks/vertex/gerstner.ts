/** Trochoidal waves (Gerstner, 1802; Finch, GPU Gems chapter 1), as one formula for the GPU and the CPU. */
import { add, cos, dot, type Float, mul, sin, sub, type Vec } from "../../shader/maths.js";

/** For each wave: k·D (2), the phase now, the amplitude, Q·A·D (2), then ω and the phase at time 0. */
export const WAVE_SIZE = 8;
export const PHASE_AT_START = 7;
export const PHASE_NOW = 2;

/** The offset at a rest point. With no time given, the phases are those of the wave set's own clock. */
export function gerstnerOffset(numbers: Vec, x: Float, z: Float, time?: Float): Vec {
    let offset: Vec = [0, 0, 0];
    for (let at = 0; at < numbers.length; at += WAVE_SIZE) {
        const [kx, kz, phaseNow, amplitude, swayX, swayZ, omega, phase] = numbers.slice(at, at + WAVE_SIZE);
        const theta = add(dot([kx, kz], [x, z]), time === undefined ? phaseNow : sub(phase, mul(omega, time)));
        offset = add(offset, [mul(swayX, cos(theta)), mul(amplitude, sin(theta)), mul(swayZ, cos(theta))]);
    }
    return offset;
}
