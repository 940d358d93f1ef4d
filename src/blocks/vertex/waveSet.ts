import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.pure.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { compile, type Program } from "../../shader/cpu.js";
import { jacobian } from "../../shader/derivative.js";
import { add } from "../../shader/maths.js";
import { gerstnerOffset, PHASE_AT_START, PHASE_NOW, WAVE_SIZE } from "./gerstner.js";
import { angleOf, checkedWaves, drawWaves, GRAVITY, savedWaves, type Wave, wavenumberOf, type Wind } from "./waves.js";

const TAU = 2 * Math.PI;
const MAX_SEARCH_STEPS = 40;
const SEARCH_TOLERANCE = 1e-7;
const programs = new Map<number, Program>();

/** From the waves' numbers, x and z: the point, then its derivative by x, then by z. */
function surfaceProgram(count: number): Program {
    const program =
        programs.get(count) ??
        compile(count * WAVE_SIZE + 2, (inputs) => {
            const [x, z] = inputs.slice(-2);
            const point = add([x, 0, z], gerstnerOffset(inputs.slice(0, -2), x, z));
            const slopes = jacobian(point);
            return [...point, ...slopes.get(x)!, ...slopes.get(z)!];
        });
    programs.set(count, program);
    return program;
}

/** Gerstner waves and their clock: one surface for the GPU and for things that float on it. */
export class WaveSet {
    /** Whether scenes that draw these waves advance their clock. */
    isRunning = true;
    /** Clock seconds for each real second. */
    timeScale = 1;
    private list: Wave[] = [];
    private seconds = 0;
    private lastTick?: { engine: AbstractEngine; frame: number };

    /** Takes a list of waves, or a wind to draw them from. */
    constructor(source: readonly Wave[] | Wind = {}) {
        this.waves = Array.isArray(source) ? (source as Wave[]) : drawWaves(source as Wind);
    }

    static FromWind(wind: Wind): WaveSet {
        return new WaveSet(wind);
    }

    /** Change any wave's fields in place, at any time, with no recompile. A list of another length recompiles. */
    get waves(): Wave[] {
        return this.list;
    }

    set waves(waves: readonly Wave[]) {
        this.list = checkedWaves(waves);
    }

    /** The clock, in seconds. Setting it stops it running by itself, since you now drive it. */
    get time(): number {
        return this.seconds;
    }

    set time(seconds: number) {
        if (!Number.isFinite(seconds))
            throw new RangeError(`A wave set's time must be a finite number, not ${seconds}.`);
        this.seconds = seconds;
        this.isRunning = false;
    }

    /** Where the point that rests at (x, 0, z) is now. */
    pointAt(x: number, z: number, result: Vector3 = new Vector3()): Vector3 {
        return Vector3.FromArrayToRef(this.evaluate(this.loaded(), x, z), 0, result);
    }

    /** The normal at the point that rests at (x, 0, z). */
    normalAt(x: number, z: number, result: Vector3 = new Vector3()): Vector3 {
        return normalOf(this.evaluate(this.loaded(), x, z), result);
    }

    /** The height of the surface over (x, z), and its normal there if a vector is given for it. */
    heightAt(x: number, z: number, normal?: Vector3): number {
        const program = this.loaded();
        const at = program.outputs;
        let restX = x;
        let restZ = z;
        let stepX = 0;
        let stepZ = 0;
        let best = Infinity;
        // Points sway sideways, so Newton's method finds the one that is now over (x, z). Near a cusp it overshoots,
        // and backs up.
        for (let i = 0; i < MAX_SEARCH_STEPS; i++) {
            this.evaluate(program, restX + stepX, restZ + stepZ);
            const missX = x - at[0];
            const missZ = z - at[2];
            const miss = Math.abs(missX) + Math.abs(missZ);
            if (miss < SEARCH_TOLERANCE) break;
            if (miss >= best) {
                stepX /= 2;
                stepZ /= 2;
                continue;
            }
            best = miss;
            restX += stepX;
            restZ += stepZ;
            const determinant = Math.max(at[3] * at[8] - at[6] * at[5], 1e-4);
            stepX = (at[8] * missX - at[6] * missZ) / determinant;
            stepZ = (at[3] * missZ - at[5] * missX) / determinant;
        }
        if (normal) normalOf(at, normal);
        return at[1];
    }

    /** @internal Moves the clock on, once a frame however many materials and scenes share it. */
    tick(engine: AbstractEngine): void {
        if (!this.lastTick || this.lastTick.engine.isDisposed) this.lastTick = { engine, frame: -1 };
        if (this.lastTick.engine !== engine || this.lastTick.frame === engine.frameId) return;
        this.lastTick.frame = engine.frameId;
        if (this.isRunning) this.seconds += (this.timeScale * engine.getDeltaTime()) / 1000;
    }

    /**
     * @internal Writes what `gerstnerOffset` takes. Time and a floating origin are folded into the phase here, in
     * doubles, so they never lose precision.
     */
    write(numbers: Float32Array | Float64Array, count: number = this.list.length, origin?: Vector3): void {
        let loopiness = 0;
        for (const wave of this.list) loopiness += wavenumberOf(wave) * Math.abs(wave.amplitude);
        for (let i = 0; i < Math.min(count, this.list.length); i++) {
            const wave = this.list[i];
            const k = wavenumberOf(wave);
            const angle = angleOf(wave.direction);
            const omega = wave.angularFrequency ?? Math.sqrt(GRAVITY * k);
            const sway = (wave.steepness ?? Math.min(1, 1 / loopiness)) * wave.amplitude;
            const phase =
                ((wave.phase ?? 0) + (origin ? k * (origin.x * Math.cos(angle) + origin.z * Math.sin(angle)) : 0)) %
                TAU;
            const at = i * WAVE_SIZE;
            numbers[at] = k * Math.cos(angle);
            numbers[at + 1] = k * Math.sin(angle);
            numbers[at + PHASE_NOW] = (phase - omega * this.seconds) % TAU;
            numbers[at + 3] = wave.amplitude;
            numbers[at + 4] = sway * Math.cos(angle);
            numbers[at + 5] = sway * Math.sin(angle);
            numbers[at + 6] = omega;
            numbers[at + PHASE_AT_START] = phase;
        }
    }

    /** A running clock is not part of the material, so only a stopped one is saved. */
    toJSON(): SavedWaveSet {
        return { waves: this.list, timeScale: this.timeScale, ...(!this.isRunning && { time: this.seconds }) };
    }

    /** The reverse of `toJSON`. */
    static Parse({ waves, timeScale = 1, time }: SavedWaveSet): WaveSet {
        if (!Number.isFinite(timeScale))
            throw new RangeError(`A wave set's timeScale must be a finite number, not ${timeScale}.`);
        return Object.assign(new WaveSet(savedWaves(waves)), { timeScale }, time !== undefined && { time });
    }

    private loaded(): Program {
        const program = surfaceProgram(this.list.length);
        this.write(program.inputs);
        return program;
    }

    private evaluate(program: Program, x: number, z: number): Float64Array {
        program.inputs[program.inputs.length - 2] = x;
        program.inputs[program.inputs.length - 1] = z;
        program.run();
        return program.outputs;
    }
}

export interface SavedWaveSet {
    waves: readonly Wave[];
    timeScale?: number;
    time?: number;
}

function normalOf(at: Float64Array, result: Vector3): Vector3 {
    return result
        .set(at[7] * at[5] - at[8] * at[4], at[8] * at[3] - at[6] * at[5], at[6] * at[4] - at[7] * at[3])
        .normalize();
}
