import { fromMesh } from "../../graph/define/autoConnect.js";
import type { Block } from "../../babylon/types.js";
import { DeclaredBlock } from "../../graph/define/declaredBlock.js";
import { feedOf, isA, origin } from "../../graph/query/links.js";
import { defined, fromVertex, isGltfMesh, meshAttribute, worldMatrix } from "../../graph/emit/meshValues.js";
import { vec2, vec3, vec4 } from "../../graph/define/ports.js";
import { automaticFlag } from "../../graph/define/settings.js";
import { attributesBehind, restAttributeOf } from "../../graph/query/space.js";
import type { Stage } from "../../graph/emit/stage.js";
import {
    abs,
    basisAround,
    cross,
    dot,
    type Float,
    ifLess,
    inverseSqrt,
    max,
    mul,
    normalize,
    normalizeOr,
    select,
    signOf,
    type Vec,
    xyz,
} from "../../shader/maths.js";
import { axesOf, cofactors, volume } from "../../shader/matrix.js";
import { screenGradients } from "../../shader/surface.js";

/** Tangent, bitangent and normal, in world space. With skewed uvs and no tangents they are not perpendicular. */
export type Frame = readonly [tangent: Vec, bitangent: Vec, normal: Vec];

export const SURFACE_INPUTS = {
    worldPosition: fromMesh("worldPosition", vec3("The point, in world space.")),
    worldNormal: fromMesh("worldNormal", vec3("The surface's normal, in world space.")),
};

export const FRAME_INPUTS = {
    ...SURFACE_INPUTS,
    worldTangent: fromMesh(
        "worldTangent",
        vec4("The tangent in world space, with its handedness in w. Where it is zero, the frame follows the uvs."),
    ),
    uv: fromMesh("uv", vec2("The coordinates that the map is read with.")),
};

export const FRAME_SETTINGS = {
    invertX: automaticFlag(
        "As PBRMaterial's invertNormalMapX, for meshes with no tangents. Automatic reads red as rightward.",
    ),
    invertY: automaticFlag(
        "As PBRMaterial's invertNormalMapY. Automatic reads green as upward, on glTF and MeshBuilder meshes alike.",
    ),
};

type FrameInputs = Record<keyof typeof FRAME_INPUTS, Vec>;
type FrameBlock = Block & { invertX?: boolean | null; invertY?: boolean | null };

/** Babylon's TransformBlock drops a tangent's w, so then the mesh's own is used, flipped by a mirroring matrix. */
function handedness(w: Float, block: Block, stage: Stage): Float {
    const source = origin(feedOf(block, "worldTangent")!).ownerBlock;
    if (source instanceof DeclaredBlock || source.isInput) return signOf(w);
    const [ofMesh] = fromVertex(stage, [
        mul(signOf(meshAttribute(stage, "tangent")[3]), signOf(volume(axesOf(worldMatrix(stage))))),
    ]);
    return signOf(isA(source, "TransformBlock") ? ofMesh : ifLess(abs(w), 1e-3, ofMesh, w));
}

/** The cotangent frame (Schüler, "Normal Mapping without Precomputed Tangents"), scaled as PBRMaterial scales it. */
function frameFromUvs(
    { worldPosition, uv }: FrameInputs,
    normal: Vec,
    { invertX, invertY }: FrameBlock,
    stage: Stage,
    mayCollapse: boolean,
): Vec {
    // With its flags off, PBRMaterial runs against u and v in a left-handed scene.
    const signAsBabylon = (inverts: boolean): number =>
        inverts === stage.build.dependOn(() => stage.build.scene.useRightHandedSystem) ? -1 : 1;
    const signs = [
        invertX == null ? 1 : signAsBabylon(invertX),
        invertY == null ? select(isGltfMesh(stage), -1, 1) : signAsBabylon(invertY),
    ];
    const axes = uv.map(screenGradients(worldPosition, normal));
    const longestSquared = max(dot(axes[0], axes[0]), dot(axes[1], axes[1]));
    const scale = ifLess(1e-24, longestSquared, inverseSqrt(longestSquared), 0);
    const scaled = axes.flatMap((axis, i) => mul(axis, mul(scale, signs[i])));
    return mayCollapse ? scaled : ifLess(1e-24, longestSquared, scaled, basisAround(normal).flat());
}

/** A mesh's tangents belong to its first uv set. */
const readsOtherUvs = (block: Block): boolean =>
    attributesBehind(feedOf(block, "uv")!).some((name) => /^uv[2-6]$/.test(name));

/** Such a tangent is zero on a mesh that has none, so the shader need not test it. */
function readsMeshTangent(block: Block): boolean {
    const carrier = origin(feedOf(block, "worldTangent")!).ownerBlock;
    const carried =
        isA(carrier, "WorldFrameBlock", "TransformBlock") && (feedOf(carrier, "tangent") ?? feedOf(carrier, "vector"));
    return !!carried && restAttributeOf(carried) === "tangent";
}

/**
 * The frame that a tangent-space map is read in, by MikkTSpace's rule where there are tangents: B = w N × T.
 * Where the uvs stand still, any frame stands in, unless it `mayCollapse` to the normal alone.
 */
export function tangentFrame(
    inputs: FrameInputs,
    block: FrameBlock,
    stage: Stage,
    mayCollapse: boolean = false,
): Frame {
    const normal = normalizeOr(inputs.worldNormal, [0, 0, 1]);
    const given = xyz(inputs.worldTangent);
    const tangent = normalize(given);
    const fromTangent = [...tangent, ...mul(cross(normal, tangent), handedness(inputs.worldTangent[3], block, stage))];
    const fromUvs = frameFromUvs(inputs, normal, block, stage, mayCollapse);
    const followsBabylon = block.invertX != null || block.invertY != null;
    const withoutMeshTangents =
        followsBabylon || readsMeshTangent(block) ? fromUvs : ifLess(1e-12, dot(given, given), fromTangent, fromUvs);
    const axes =
        readsOtherUvs(block) && !followsBabylon
            ? fromUvs
            : select(defined(stage, "TANGENT"), fromTangent, withoutMeshTangents);
    return [axes.slice(0, 3), axes.slice(3), normal];
}

/** A world direction in a frame's coordinates, at any length. */
export function intoFrame(frame: Frame, direction: Vec): Vec {
    return mul(
        cofactors(frame).map((row) => dot(row, direction)),
        signOf(volume(frame)),
    );
}
