/** How each block that has no formula is treated between the mesh and a position. */
import { type Block, Target } from "../../babylon/types.js";
import { isA } from "../query/links.js";

/** Their values are read as they are: the posed mesh is the rest surface. */
export const GIVEN = ["InputBlock", "BonesBlock", "InstancesBlock", "MorphTargetsBlock", "ImageSourceBlock"];

/** The walk itself follows these. */
export const STRUCTURAL = [
    "LoopBlock",
    "StorageReadBlock",
    "StorageWriteBlock",
    "NodeMaterialTeleportInBlock",
    "NodeMaterialTeleportOutBlock",
];

/** Run again at stepped inputs, as any block of a user's own is. */
export const STEPPED = [
    "CloudBlock",
    "CustomBlock",
    "LightInformationBlock",
    "RandomNumberBlock",
    "VoronoiNoiseBlock",
    "WorleyNoise3DBlock",
];

/** They declare samplers or varyings of their own each time that they run, or belong to other kinds of material. */
const UNREPEATABLE = [
    "TriPlanarBlock",
    "BiPlanarBlock",
    "ReflectionTextureBlock",
    "ReflectionTextureBaseBlock",
    "ReflectionBlock",
    "CurrentScreenBlock",
    "SmartFilterTextureBlock",
    "SceneDepthBlock",
    "DepthSourceBlock",
    "PrePassTextureBlock",
    "LightBlock",
    "PBRMetallicRoughnessBlock",
    "FogBlock",
    "ClipPlanesBlock",
    "GaussianSplattingBlock",
    "SplatReaderBlock",
    "VertexOutputBlock",
];

/** Why no derivative can be taken through a block, if none can. */
export function refusal(block: Block): string | undefined {
    if (block.target === Target.Fragment) return "it runs only in the fragment shader";
    return isA(block, ...UNREPEATABLE) ? "it cannot be run a second time in one shader" : undefined;
}
