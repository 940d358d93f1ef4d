/** Records the WebGL2 draw call of each unlit variant, so that replay.py can time it on a GPU that has no browser. */
import type { Engine } from "@babylonjs/core";
import { engineOf } from "../../test/harness/backends.js";
import { CASES } from "../cases/index.js";

const LARGE = 10;

/** Base64 data, each kept once. */
const blobs: string[] = [];

function blobOf(bytes: Uint8Array): number {
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return blobs.includes(text) ? blobs.indexOf(text) : blobs.push(text) - 1;
}

function bufferOf(gl: WebGL2RenderingContext, buffer: WebGLBuffer) {
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
    const bytes = new Uint8Array(gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE));
    gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, bytes);
    return blobOf(bytes);
}

function textureOf(engine: Engine, unit: number) {
    const gl = engine._gl;
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    gl.activeTexture(gl.TEXTURE0 + unit);
    const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
    const parameters = [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER, gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T].map(
        (key) => [key, gl.getTexParameter(gl.TEXTURE_2D, key)],
    );
    gl.activeTexture(active);
    const { width, height, _bufferView } = engine
        .getLoadedTexturesCache()
        .find(({ _hardwareTexture }) => _hardwareTexture?.underlyingResource === bound);
    const bytes = new Uint8Array(_bufferView.buffer, _bufferView.byteOffset, _bufferView.byteLength);
    return { size: [width, height], isFloat: _bufferView instanceof Float32Array, parameters, blob: blobOf(bytes) };
}

/** All that the coming draw call reads. Lit materials keep their lights in uniform blocks, and are left out. */
function stateOf(engine: Engine, indexCount: number, indexType: number) {
    const gl = engine._gl;
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const listed = <T>(count: number, at: (i: number) => T) =>
        Array.from({ length: gl.getProgramParameter(program, count) }, (_, i) => at(i));
    if (gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS)) return undefined;
    return {
        shaders: gl
            .getAttachedShaders(program)
            .map((shader) => [gl.getShaderParameter(shader, gl.SHADER_TYPE), gl.getShaderSource(shader)]),
        indices: {
            count: indexCount,
            type: indexType,
            blob: bufferOf(gl, gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING)),
        },
        attributes: listed(gl.ACTIVE_ATTRIBUTES, (i) => gl.getActiveAttrib(program, i).name).flatMap((name) => {
            const at = gl.getAttribLocation(program, name);
            if (at < 0 || !gl.getVertexAttrib(at, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) return [];
            const [size, stride, buffer] = ["SIZE", "STRIDE", "BUFFER_BINDING"].map((key) =>
                gl.getVertexAttrib(at, gl[`VERTEX_ATTRIB_ARRAY_${key}`]),
            );
            return {
                name,
                size,
                stride,
                offset: gl.getVertexAttribOffset(at, gl.VERTEX_ATTRIB_ARRAY_POINTER),
                blob: bufferOf(gl, buffer),
            };
        }),
        uniforms: listed(gl.ACTIVE_UNIFORMS, (i) => gl.getActiveUniform(program, i)).flatMap(
            ({ name: first, size, type }) =>
                Array.from({ length: size }, (_, i) => {
                    const name = first.replace("[0]", `[${i}]`);
                    const value = gl.getUniform(program, gl.getUniformLocation(program, name));
                    return type === gl.SAMPLER_2D
                        ? { name, texture: textureOf(engine, value) }
                        : { name, values: value.length ? [...value] : [value] };
                }),
        ),
    };
}

/** The recording of the cases whose "section: name" matches the filter, as JSON. */
export async function recordDraws(filter: string): Promise<string> {
    const engine: Engine = await engineOf("WebGL2");
    // The shaders are to be those that a GPU gets.
    engine.getInfo = () => ({ vendor: "", renderer: "A GPU", version: "" });
    const gl = engine._gl;
    const cases = [];
    for (const one of CASES) {
        if (!("drawingsOn" in one) || !RegExp(filter, "i").test(`${one.section}: ${one.name}`)) continue;
        const { geometry, side } = one.load(LARGE);
        const draws = {};
        for (const [name, drawing] of Object.entries(await one.drawingsOn(engine))) {
            await drawing.load(geometry, side);
            gl.drawElements = (_mode, count, type) => (draws[name] = stateOf(engine, count, type));
            drawing.draw();
            delete gl.drawElements;
        }
        const comparisons = one.comparisons.filter(({ ours, against }) => draws[ours] && draws[against]);
        if (comparisons.length) cases.push({ name: one.name, side, draws, comparisons });
        for (const scene of [...engine.scenes]) scene.dispose();
    }
    return JSON.stringify({ cases, blobs });
}
