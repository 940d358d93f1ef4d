/** Screen-space effects read the prepass, where a node material writes nothing but its colour unless it is wired to. */
import { pbrVariable } from "../babylon/stockText.js";
import type { Build } from "../graph/emit/build.js";
import { feedOf, isA } from "../graph/query/links.js";
import {
    abs,
    add,
    type Float,
    ifLess,
    max,
    mul,
    normalize,
    pow,
    saturate,
    sign,
    sqrt,
    sub,
    type Vec,
    xyz,
} from "../shader/maths.js";
import { transform } from "../shader/matrix.js";
import { type AddedCode, existing, variableOf } from "./addedCode.js";
import { Phase, Programs } from "./programs.js";
import { shadingOf } from "./shading.js";
import { localPosition, screenMotion } from "./velocity.js";

/** PBRMaterial's default alphaCutOff. What is more transparent leaves the prepass to what lies behind it. */
const LEAST_SOLID_ALPHA = 0.4;

/** One of the PBR block's variables, or zeros in a graph that has no such block or leaves it unlit. */
function fromPbr(code: AddedCode, name: string, width: number, isDefined: boolean = true): Vec {
    return isDefined && shadingOf(code.build).pbr
        ? existing(pbrVariable(code.source.fragment, name), width)
        : Array<Float>(width).fill(0);
}

function shadingNormal(code: AddedCode): Vec {
    const { pbr, blocks } = shadingOf(code.build);
    if (pbr || !code.defines.NORMAL) return fromPbr(code, "normalW", 3);
    const light = blocks.find(
        (block) =>
            isA(block, "LightBlock") && !(block as { generateOnlyFragmentCode?: boolean }).generateOnlyFragmentCode,
    );
    return normalize(code.toFragment(light ? xyz(variableOf(feedOf(light, "worldNormal")!)) : code.restWorldNormal()));
}

function irradiance(code: AddedCode): Vec {
    return add(
        fromPbr(code, "finalDiffuse", 3),
        fromPbr(code, "finalIrradiance", 3, !!code.defines.REFLECTION && !code.defines.UNLIT),
    );
}

/** The first three channels of each target, by its define, as PBRMaterial encodes them. */
const TARGETS: Record<string, (code: AddedCode) => Vec> = {
    POSITION: (code) => code.toFragment(code.worldPosition()),
    LOCAL_POSITION: (code) => code.toFragment(localPosition(code)),
    DEPTH: (code) => [...code.toFragment([transform(code.view(code.vertex), [...code.worldPosition(), 1])[2]]), 0, 0],
    SCREENSPACE_DEPTH: (code) => [...code.fragmentDepth, 0, 0],
    NORMAL: (code) =>
        code.defines.PREPASS_NORMAL_WORLDSPACE
            ? shadingNormal(code)
            : normalize(xyz(transform(code.view(code.fragment), [...shadingNormal(code), 0]))),
    WORLD_NORMAL: (code) => add(mul(shadingNormal(code), 0.5), 0.5),
    ALBEDO: (code) => fromPbr(code, "surfaceAlbedo", 3),
    ALBEDO_SQRT: (code) => sqrt(fromPbr(code, "surfaceAlbedo", 3)),
    IRRADIANCE: irradiance,
    IRRADIANCE_LEGACY: (code) => saturate(irradiance(code)),
    VELOCITY(code) {
        const motion = screenMotion(code);
        return [...add(mul(pow(max(abs(motion), 1e-30), 1 / 3), sign(motion), 0.5), 0.5), 0];
    },
    VELOCITY_LINEAR: (code) => [...sub(0, screenMotion(code)), 0],
};

function reflectivity(code: AddedCode): Vec {
    if (code.defines.UNLIT || code.defines.SURFACE_UNLIT) return [0, 0, 0, 1];
    return [...fromPbr(code, "specularEnvironmentR0", 3), ...fromPbr(code, "microSurface", 1)];
}

function writePrepass(code: AddedCode): void {
    const { defines } = code;
    if (!defines.PREPASS || shadingOf(code.build).blocks.some((block) => isA(block, "PrePassOutputBlock"))) return;
    const indexOf = (target: string): number =>
        defines[`PREPASS_${target}`] ? defines[`PREPASS_${target}_INDEX`] : -1;
    const isSolid = defines.ALPHATEST || !defines.SURFACE_BLENDED ? 1 : ifLess(LEAST_SOLID_ALPHA, code.color[3], 1, 0);
    const ofOutputBlock = ["COLOR", "OBJECT_ID", "MESH_BLEND_TAG"].map(indexOf);
    for (let index = 0; index < defines.SCENE_MRT_COUNT; index++) {
        const target = Object.keys(TARGETS).find((name) => indexOf(name) === index);
        if (target) code.writeTarget(index, [...TARGETS[target](code), isSolid]);
        else if (indexOf("REFLECTIVITY") === index) code.writeTarget(index, mul(reflectivity(code), isSolid));
        // WebGPU refuses a shader that skips a target.
        else if (!ofOutputBlock.includes(index)) code.writeTarget(index, [0, 0, 0, 0]);
    }
}

export function fillPrepass(build: Build): void {
    build.once(fillPrepass, () => Programs.of(build)?.add(Phase.Targets, { write: writePrepass }));
}
