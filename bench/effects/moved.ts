/** Materials that move a mesh by a graph and show its normal, found in one of three ways. */
import type { Scene } from "@babylonjs/core";
import { RebuildNormalBlock } from "../../src/index.js";
import { add, attribute, op, showing, split, sub, system, toClip, transform, wire } from "../../test/harness/graphs.js";
import type { Shader } from "../drawing/handWritten.js";
import { opaque, pack, scale, unit, worldDirection } from "./stock.js";

/** Makes the graph's uniforms, and gives a function that wires one copy of the graph on them. */
export type Mover = () => (position) => unknown;

const STEP = 0.001;

export function showNormal(scene: Scene, position, normal) {
    const world = system("World");
    const color = opaque(pack(unit(worldDirection(normal, world).xyz)));
    return showing(scene, color, toClip(transform(position, world)));
}

export const withRestNormal = (mover: Mover) => (scene: Scene) =>
    showNormal(scene, mover()(attribute("position")), attribute("normal"));

export const withRebuiltNormal = (mover: Mover) => (scene: Scene) => {
    const position = mover()(attribute("position"));
    return showNormal(scene, position, wire(new RebuildNormalBlock("normal"), { position }).normal);
};

export const withThreeCopies =
    (mover: Mover, step = STEP) =>
    (scene: Scene) => {
        const [move, rest, tangent] = [mover(), attribute("position"), split(attribute("tangent")).xyzOut];
        const position = move(rest);
        const edges = [tangent, op("Cross", [attribute("normal"), tangent])].map((axis) =>
            sub(move(add(rest, scale(axis, step))), position),
        );
        return showNormal(scene, position, unit(op("Cross", edges)));
    };

/** `body` changes `moved`, and its derivatives `alongS` and `alongT`, which start as the mesh's directions s and t. */
export const movedByHand = (body: string, rest: Partial<Shader>): Shader => ({
    varyings: { vNormal: "vec3" },
    vertex: `vec3 s = tangent.xyz; vec3 t = cross(normal, s);
        vec3 alongS = s; vec3 alongT = t;
        ${body}
        vNormal = (world * vec4(normalize(cross(alongS, alongT)), 0.0)).xyz;`,
    fragment: "vec4 result = vec4(normalize(vNormal) * 0.5 + 0.5, 1.0);",
    ...rest,
});
