/** The same Gerstner waves, four ways. */
import {
    attribute,
    cos as threeCos,
    Fn,
    modelWorldMatrix,
    sin as threeSin,
    uniform,
    varying,
    vec3 as threeVec3,
    vec4,
} from "three/tsl";
import { Vector4 } from "three/webgpu";
import { GerstnerWavesBlock, WaveSet } from "../../src/index.js";
import { add, block, cos, mul, sin, split, value, vec3, wire } from "../../test/harness/graphs.js";
import { unrolled } from "../drawing/handWritten.js";
import { movedByHand, type Mover } from "./moved.js";
import { dot } from "./stock.js";

const seaOf = (count: number) => Object.assign(new WaveSet({ count, size: 2 }), { time: 0 });

/** For each wave: k·D and the phase, then how far it reaches along x, y and z. */
const termsOf = (count: number) =>
    seaOf(count).waves.map(({ direction, wavelength, amplitude, steepness, phase }) => {
        const [x, z, k] = [Math.cos(direction as number), Math.sin(direction as number), (2 * Math.PI) / wavelength];
        return { k: [k * x, k * z], phase, reach: [steepness * amplitude * x, amplitude, steepness * amplitude * z] };
    });

/** Ten blocks to a wave, three of them uniforms. */
export const stockWaves =
    (count: number): Mover =>
    () => {
        const waves = termsOf(count).map(({ k, phase, reach }) => [k, phase, reach].map((term) => value(term)));
        return (position) => {
            const { x, z } = split(position);
            const level = block("VectorMerger", { x, y: z }).xyOut;
            const offsets = waves.map(([k, phase, reach]) => {
                const theta = add(dot(k, level), phase);
                const sideways = cos(theta);
                return mul(vec3(sideways, sin(theta), sideways), reach);
            });
            return add(position, ...offsets);
        };
    };

export const blockWaves =
    (count: number): Mover =>
    () =>
    (position) =>
        add(
            position,
            wire(Object.assign(new GerstnerWavesBlock("waves"), { waves: seaOf(count) }), { position }).offset,
        );

export const handWaves = (count: number) =>
    movedByHand(
        `vec3 byX = vec3(0.0); vec3 byZ = vec3(0.0);
        ${unrolled(
            count,
            (i) => `{
                vec4 k = waves[${2 * i}]; vec3 reach = waves[${2 * i + 1}].xyz;
                float theta = dot(k.xy, position.xz) + k.z;
                float sine = sin(theta); float cosine = cos(theta);
                moved += reach * vec3(cosine, sine, cosine);
                vec3 rate = reach * vec3(-sine, cosine, -sine);
                byX += rate * k.x; byZ += rate * k.y;
            }`,
        )}
        alongS += byX * s.x + byZ * s.z; alongT += byX * t.x + byZ * t.z;`,
        { uniforms: { waves: termsOf(count).flatMap(({ k, phase, reach }) => [...k, phase, 0, ...reach, 0]) } },
    );

/** TSL has no derivatives of its own, so this is the hand-written formula. */
export const threeWaves = (count: number) => () => {
    const [rest, s] = [attribute("position"), attribute("tangent").xyz];
    let [moved, byX, byZ] = [rest, threeVec3(0), threeVec3(0)];
    for (const wave of termsOf(count)) {
        const [k, reach] = [uniform(new Vector4(...wave.k, wave.phase)), uniform(new Vector4(...wave.reach)).xyz];
        const theta = k.xy.dot(rest.xz).add(k.z);
        const [sine, cosine] = [threeSin(theta), threeCos(theta)];
        const rate = reach.mul(threeVec3(sine.negate(), cosine, sine.negate()));
        [moved, byX, byZ] = [
            moved.add(reach.mul(threeVec3(cosine, sine, cosine))),
            byX.add(rate.mul(k.x)),
            byZ.add(rate.mul(k.y)),
        ];
    }
    const [alongS, alongT] = [s, attribute("normal").cross(s)].map((axis) =>
        axis.add(byX.mul(axis.x)).add(byZ.mul(axis.z)),
    );
    const normal = varying(modelWorldMatrix.mul(vec4(alongS.cross(alongT).normalize(), 0)).xyz);
    return { positionNode: Fn(() => moved)(), fragmentNode: vec4(normal.normalize().mul(0.5).add(0.5), 1) };
};
