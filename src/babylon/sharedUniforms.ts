/**
 * On WebGPU Babylon keeps a copy of an effect's loose uniforms for each draw, and uploads every copy when one value
 * changes. A clock changes in every frame, so a graph's own values go in one buffer that all its draws share.
 */
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.pure.js";
import { UniformBuffer } from "@babylonjs/core/Materials/uniformBuffer.js";
import { type Declared, declaredAs, withoutDeclarations } from "./shaderSource.js";
import type { Effect } from "./types.js";

export const SHARED_BUFFER = "surfaceUniforms";

type Arrayable = { toArray(array: number[]): unknown };

export class SharedUniforms {
    private readonly buffer: UniformBuffer;
    private readonly names: string[];
    private readonly standIns = new WeakMap<Effect, Effect>();

    /** Takes numbers, vectors and arrays of four-vectors. */
    constructor(
        engine: AbstractEngine,
        private readonly uniforms: readonly Declared[],
    ) {
        this.names = uniforms.map(({ name }) => name);
        this.buffer = new UniformBuffer(engine, undefined, true, SHARED_BUFFER);
        for (const { name, type, length } of uniforms)
            this.buffer.addUniform(name, Number(/vec(\d)/.exec(type)?.[1] ?? 1), length);
        this.buffer.create();
    }

    /** A WGSL shader that reads them from the buffer. */
    readIn(code: string): string {
        const moved = declaredAs("uniform", code).filter(({ name }) => this.names.includes(name));
        if (!moved.length) return code;
        const members = this.uniforms.map(({ name, type }) => `${name}: ${type},\n`).join("");
        const rest = withoutDeclarations(code, moved).replace(/\buniforms\.(\w+)/g, (read, name: string) =>
            this.names.includes(name) ? `${SHARED_BUFFER}.${name}` : read,
        );
        return `struct SurfaceUniforms {\n${members}};\nvar<uniform> ${SHARED_BUFFER} : SurfaceUniforms;\n${rest}`;
    }

    /** For each draw. */
    attach(effect: Effect): void {
        this.buffer.bindToEffect(effect, SHARED_BUFFER);
    }

    /** Runs some binding with an effect that sends these uniforms to the buffer. */
    fill(effect: Effect, bind: (effect: Effect) => void): void {
        if (!this.standIns.has(effect)) this.standIns.set(effect, this.standInFor(effect));
        bind(this.standIns.get(effect)!);
        this.buffer.update();
    }

    dispose(): void {
        this.buffer.dispose();
    }

    private standInFor(effect: Effect): Effect {
        const { buffer, names } = this;
        const numbers: number[] = [];
        const ofWidth = (width: number) => (name: string, value: Arrayable) => (
            value.toArray(numbers),
            buffer.updateUniform(name, numbers, width)
        );
        const updates = {
            setFloat: (name: string, value: number) => buffer.updateFloat(name, value),
            setFloatArray4: (name: string, values: Float32Array) => buffer.updateFloatArray(name, values),
            setVector2: ofWidth(2),
            setVector3: ofWidth(3),
            setColor3: ofWidth(3),
            setVector4: ofWidth(4),
            setDirectColor4: ofWidth(4),
        };
        const standIn = Object.create(effect) as Effect;
        for (const [setter, update] of Object.entries(updates) as ["setFloat", typeof updates.setFloat][]) {
            standIn[setter] = (name, value): Effect =>
                names.includes(name) ? (update(name, value), standIn) : effect[setter](name, value);
        }
        return standIn;
    }
}
