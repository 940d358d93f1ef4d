/** Works out which space a position is in, from the way that it is wired. */
import { vertexOutputsOf } from "../../babylon/nodeMaterial.js";
import { type Block, type NodeMaterial, type Port, SystemValue } from "../../babylon/types.js";
import { attributeOf, declarationOf, feedOf, feedsOf, isA, origin, systemValueOf, upstream } from "./links.js";

/**
 * Babylon's blocks that pass a position on, and blocks that may also be making an offset from it. The rest only make
 * offsets.
 */
const CARRIERS = [
    "AddBlock",
    "SubtractBlock",
    "LerpBlock",
    "ElbowBlock",
    "NodeMaterialTeleportOutBlock",
    "TransformBlock",
    "VectorMergerBlock",
    "VectorSplitterBlock",
    "LoopBlock",
    "ConditionalBlock",
    "MeshAttributeExistsBlock",
];
const SCALERS = ["MultiplyBlock", "ScaleBlock", "DivideBlock", "Rotate2dBlock", "NormalizeBlock"];
const POSE_BLOCKS = ["BonesBlock", "InstancesBlock"];
const FAR = 1e6;

interface Route {
    readonly cost: number;
    readonly transforms: readonly Block[];
    /** Whether a WorldOriginBlock has added a floating origin back in. */
    readonly isAbsolute?: boolean;
}

/** The mesh attribute that an output holds, morphed or not. */
export function restAttributeOf(output: Port): string | undefined {
    return isA(output.ownerBlock, "MorphTargetsBlock")
        ? output.name.replace("Output", "")
        : attributeOf(output.ownerBlock);
}

/** The mesh attributes that an output depends on. */
export function attributesBehind(output: Port): string[] {
    const feeds = new Set([origin(output)]);
    for (const feed of feeds)
        if (!restAttributeOf(feed)) for (const source of feedsOf(feed.ownerBlock)) feeds.add(origin(source));
    return [...feeds].flatMap((feed) => restAttributeOf(feed) ?? []);
}

/** A graph reads the mesh's position many times over; the route that changes it least is the one that carries it. */
function carryingRoute(position: Port): Route | undefined {
    const routes = new Map<Block, Route>();
    const routeTo = (output: Port): Route | undefined => {
        const attribute = restAttributeOf(output);
        if (attribute) return { cost: attribute === "position" ? 0 : FAR, transforms: [] };
        if (origin(output) !== output) return routeTo(origin(output));
        const route = routes.get(output.ownerBlock);
        return route && isA(output.ownerBlock, "WorldOriginBlock")
            ? { ...route, isAbsolute: output.name === "absolute" }
            : route;
    };
    for (const block of upstream(position.ownerBlock)) {
        if (isA(block, ...POSE_BLOCKS)) continue;
        const [best] = feedsOf(block)
            .flatMap((feed) => routeTo(feed) ?? [])
            .sort((a, b) => a.cost - b.cost);
        if (!best) continue;
        // A matrix that differs from vertex to vertex is a deformation, not a space.
        const matrix = isA(block, "TransformBlock") ? feedOf(block, "transform") : undefined;
        const cost =
            best.cost +
            (isA(block, ...CARRIERS) || declarationOf(block)?.carriesPosition ? 0 : isA(block, ...SCALERS) ? 1 : 1000);
        routes.set(block, {
            ...best,
            cost,
            transforms: matrix && !routeTo(matrix) ? [...best.transforms, block] : best.transforms,
        });
    }
    return routeTo(position);
}

/** The transform blocks that take the mesh's local space to this position's, first to last. */
export const transformsTo = (position: Port): readonly Block[] => carryingRoute(position)?.transforms ?? [];

export const matrixOf = (transform: Block): Port => origin(feedOf(transform, "transform")!);

/** Whether a matrix is the mesh's own: its world matrix, an instance's or a skinned one. */
export function isWorldMatrix({ ownerBlock }: Port): boolean {
    return systemValueOf(ownerBlock) === SystemValue.World || isA(ownerBlock, ...POSE_BLOCKS);
}

export const isInWorldSpace = (position: Port): boolean =>
    transformsTo(position).some((transform) => isWorldMatrix(matrixOf(transform)));

/** Whether a floating origin would have this position follow the camera. */
export const isMeasuredFromCamera = (position: Port): boolean =>
    isInWorldSpace(position) && !carryingRoute(position)?.isAbsolute;

/** The block with the most complete world matrix among these. */
export function poseBlock(blocks: readonly Block[]): Block | undefined {
    return POSE_BLOCKS.flatMap((className) => blocks.filter((block) => isA(block, className)))[0];
}

const CAMERA_MATRICES = [
    SystemValue.View,
    SystemValue.Projection,
    SystemValue.ViewProjection,
    SystemValue.WorldView,
    SystemValue.WorldViewProjection,
];

export function clipPosition(material: NodeMaterial): Port | undefined {
    const output = vertexOutputsOf(material).find((block) => isA(block, "VertexOutputBlock"));
    return output && feedOf(output, "vector");
}

/** Where the material puts its vertices, before the camera's matrices: in world space, or else local. */
export function finalPosition(material: NodeMaterial): Port | undefined {
    const clip = clipPosition(material);
    const transforms = clip ? transformsTo(clip) : [];
    const camera = transforms.find((transform) =>
        upstream(matrixOf(transform).ownerBlock).some((block) => CAMERA_MATRICES.includes(systemValueOf(block)!)),
    );
    return camera && origin(feedOf(camera, "vector")!);
}
