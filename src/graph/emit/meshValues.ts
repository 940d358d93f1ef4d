/** What a block's maths can read of the mesh and the scene, with no port. */
import { hasGltfMark, keepWindingWithCullingOff } from "../../babylon/meshes.js";
import { isInMirror } from "../../babylon/renderers.js";
import { type Float, mul, select, type Vec } from "../../shader/maths.js";
import { Node, type Range } from "../../shader/node.js";
import type { Printer } from "../../shader/printer.js";
import {
    type AbstractMesh,
    type InputBlock,
    type Port,
    SystemValue,
    TYPES_OF_WIDTH,
    widthOf,
} from "../../babylon/types.js";
import { isMergedFromGltf } from "./mergedGltf.js";
import { blocksOf } from "../query/links.js";
import { poseBlock } from "../query/space.js";
import type { Stage } from "./stage.js";
import { attribute, systemValue } from "../wiring.js";

/** Defined where each triangle's own normal stands in for missing ones. */
export const FLAT_SHADED = "SURFACE_FLAT";

/** Defined in the pass of a glow layer, which takes a texture's colours as they are shown. */
export const GLOWING = "SURFACE_GLOW";

const FLAG: Range = [0, 1];

/** 1 where the name is defined, else 0. The compiler drops the side not taken. */
export function defined(stage: Stage, name: string): Float {
    const print = (printer: Printer): string => {
        const flag = printer.freshName();
        printer.line(`#ifdef ${name}`);
        printer.declare(1, "1.0", flag);
        printer.line("#else");
        printer.declare(1, "0.0", flag);
        printer.line("#endif");
        return flag;
    };
    return stage.build.once(`defined ${name}`, () => new Node({ print, range: () => FLAG }));
}

/** 1 on the meshes that pass the test, which get a shader of their own. */
export function meshFlag(
    stage: Stage,
    name: string,
    test: (mesh: AbstractMesh, useInstances: boolean) => boolean,
): Float {
    const define = `SURFACE_${name}`;
    stage.build.once(define, () => {
        stage.build.onDefines((defines, _material, mesh, useInstances = false) =>
            defines.setValue(define, !!mesh && test(mesh, useInstances), true),
        );
    });
    return defined(stage, define);
}

/** glTF's v runs down its images, and Babylon's own meshes' runs up. */
export function isGltfMesh(stage: Stage): Float {
    const { material } = stage.build;
    return meshFlag(stage, "GLTF", (mesh) => hasGltfMark(mesh, material) || isMergedFromGltf(mesh));
}

/** Where Babylon carries a normal by the blended bone matrix itself. A model should look the same here. */
export function hasSkinnedNormals(stage: Stage): Float {
    return meshFlag(stage, "SKINNED", (mesh) => !!mesh.skeleton && !mesh.nonUniformScaling);
}

/** 1 on a front face, else -1. */
export function facing(stage: Stage): Float {
    const { material, scene } = stage.build;
    keepWindingWithCullingOff(material);
    const text =
        stage.build.language === "wgsl"
            ? "select(-1.0, 1.0, fragmentInputs.frontFacing)"
            : "(gl_FrontFacing ? 1.0 : -1.0)";
    const mirror = select(
        meshFlag(stage, "IN_MIRROR", () => isInMirror(scene)),
        -1,
        1,
    );
    return stage.isFragment ? mul(new Node({ print: () => text }), mirror) : 1;
}

/** Values of the vertex shader, as this stage sees them. */
export function fromVertex(stage: Stage, values: Vec): Vec {
    if (!stage.isFragment) return values;
    const groups = Array.from({ length: Math.ceil(values.length / 4) }, (_, i) => values.slice(4 * i, 4 * i + 4));
    return groups.flatMap((group) =>
        stage.lazy(group.length, () => {
            const { vertex } = stage;
            const name = stage.build.freshName();
            vertex.state._emitVaryingFromString(name, TYPES_OF_WIDTH[group.length][0]);
            const printer = vertex.printer();
            printer.line(`${vertex.state._getVaryingName(name)} = ${printer.vector(group)};`);
            return stage.state._getVaryingName(name);
        }),
    );
}

/** One of Babylon's attributes, with no block in the graph. It is zero on a mesh that lacks it, colours apart. */
export function meshAttribute(stage: Stage, name: string): Vec {
    return unwired(stage.vertex, name, () => attribute(name));
}

/** One of Babylon's uniforms, with no block in the graph. */
export function systemUniform(stage: Stage, value: SystemValue): Vec {
    return unwired(stage, SystemValue[value], () => systemValue(value));
}

/** The mesh's matrix in the vertex shader, with its bones and instances where the graph has those. */
export function worldMatrix(stage: Stage): Vec {
    const pose = stage.build.once(poseBlock, () => poseBlock(blocksOf(stage.build.material)));
    return pose ? unwired(stage.vertex, "pose", () => pose.outputs[0]) : systemUniform(stage.vertex, SystemValue.World);
}

function unwired(stage: Stage, key: string, find: () => Port): Vec {
    return stage.build.once(`${key} in ${stage.state.target}`, () => {
        const output = find();
        return stage.lazy(widthOf(output.type), () => {
            (output.ownerBlock as InputBlock).build(stage.state, []);
            return output.associatedVariableName;
        });
    });
}
