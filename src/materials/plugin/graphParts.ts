/** Reads a surface graph as a stock material sees it: what it changes there, and whether it can run there at all. */
import type { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import type { Block, Material, NodeMaterial, Port } from "../../babylon/types.js";
import type { ApplyNormalMapBlock } from "../../blocks/normals/applyNormalMapBlock.js";
import { PIXEL_SOCKET_NAMES, type PixelSocket } from "../../blocks/surface/pixelSockets.js";
import type { SurfaceOutputBlock } from "../../blocks/surface/surfaceOutputBlock.js";
import { type RebuildNormalBlock, RebuildNormalStage } from "../../blocks/vertex/rebuildNormalBlock.js";
import { blocksOf, dependencies, describe, feedOf, isA, origin, upstream } from "../../graph/query/links.js";

/** What lies between a graph's end and the screen. The host does all of it. */
export const LIGHTING_BLOCKS = [
    "PBRMetallicRoughnessBlock",
    "ReflectionBlock",
    "ClearCoatBlock",
    "AnisotropyBlock",
    "LightingSumBlock",
    "ImageProcessingBlock",
    "MatchPBRMaterialBlock",
    "FogBlock",
];

/** These read lights, write targets or declare what the host declares too. */
const WHOLE_MATERIAL_BLOCKS =
    /^(Light|LightInformation|ShadowMap|Sheen|SubSurface|Iridescence|Refraction|ReflectionTexture|PerturbNormal|TBN|ClipPlanes|FragDepth|PrePassOutput|CurrentScreen|AmbientOcclusion|SmartFilter\w+|Particle\w+|Gaussian\w*|SplatReader|Debug|NodeMaterialDebug)Block$/;

export interface GraphParts {
    readonly blocks: readonly Block[];
    readonly end: SurfaceOutputBlock;
    readonly pbr: PBRMetallicRoughnessBlock;
    /** The block that gives the shading normal of moved vertices. A graph that moves none has none. */
    readonly rebuilder?: RebuildNormalBlock;
    readonly isPerPixel: boolean;
    /** The plumbing's block that turns the `normal` socket into a world normal. */
    readonly applier?: ApplyNormalMapBlock;
    /** Whether the graph gives the world normal itself, where it would otherwise give a normal map. */
    readonly givesWorldNormal: boolean;
    /** The sockets that end otherwise than they start. */
    readonly changed: ReadonlySet<PixelSocket>;
    /** The sockets whose starting value is wanted. */
    readonly read: ReadonlySet<PixelSocket>;
    readonly discards: boolean;
    /** Whether the graph turns its normal round on back faces. */
    readonly isTwoSided: boolean;
}

export const isOpenPbr = (material: Material): boolean => material.getClassName() === "OpenPBRMaterial";

function isOwnValue(feed: Port | null | undefined, name: PixelSocket): boolean {
    for (let port = feed; port; port = port.ownerBlock.inputs[0]?.connectedPoint) {
        if (isA(port.ownerBlock, "SurfaceInputBlock")) return port.name === name;
        if (!isA(port.ownerBlock, "ElbowBlock")) return false;
    }
    return !feed;
}

/** True for the `worldNormal` socket's starting value, which is the material's own map, applied. */
function isOwnNormal(feed: Port): boolean {
    const { ownerBlock: block } = origin(feed);
    return (
        isA(block, "ApplyNormalMapBlock") &&
        !feedOf(block, "strength") &&
        isOwnValue(feedOf(block, "normalMap"), "normal")
    );
}

function refuseUnhostable(blocks: readonly Block[], end: Block, pbr: Block): void {
    const ofUser = dependencies(end);
    const isAfterLighting = (block: Block): boolean => upstream(block).includes(pbr);
    for (const block of blocks) {
        const isLighting = isA(block, ...LIGHTING_BLOCKS);
        if (WHOLE_MATERIAL_BLOCKS.test(block.getClassName()) || (isLighting && ofUser.has(block))) {
            throw new Error(`${describe(block)} cannot run on a stock material. It needs a whole node material.`);
        }
        if (
            !isLighting &&
            !isA(block, "FragmentOutputBlock", "ElbowBlock") &&
            !ofUser.has(block) &&
            isAfterLighting(block)
        ) {
            throw new Error(`${describe(block)} changes the lit colour, and a stock material does its own lighting.`);
        }
    }
    for (const name of ["baseColor", "metallic", "roughness", "ambientOcc", "opacity"]) {
        const source = feedOf(pbr, name)?.ownerBlock;
        if (source && source !== end)
            throw new Error(`${describe(source)} feeds the PBR block directly. Wire it to ${describe(end)}.`);
    }
}

/** Throws, naming the block or socket, if the graph cannot run on the host. */
export function partsOf(graph: NodeMaterial, host: Material): GraphParts {
    const blocks = blocksOf(graph);
    const find = <B extends Block>(className: string, among = blocks): B | undefined =>
        among.findLast((block) => isA(block, className)) as B;
    const [end, pbr] = [
        find<SurfaceOutputBlock>("SurfaceOutputBlock"),
        find<PBRMetallicRoughnessBlock>("PBRMetallicRoughnessBlock"),
    ];
    if (!end || !pbr)
        throw new Error(`the graph ${JSON.stringify(graph.name)} has no SurfaceOutputBlock that feeds a PBR block.`);
    refuseUnhostable(blocks, end, pbr);

    const worldNormal = end.worldNormal.connectedPoint;
    const givesWorldNormal = !!worldNormal && !isOwnNormal(worldNormal);
    const changed = new Set(PIXEL_SOCKET_NAMES.filter((name) => !isOwnValue(end[name].connectedPoint, name)));
    if (worldNormal) changed.delete("normal");
    const start = find("SurfaceInputBlock");
    const isReadByUser = (name: PixelSocket): boolean =>
        !!start
            ?.getOutputByName(name)!
            .endpoints.some((reader) => reader !== end[name] && blocks.includes(reader.ownerBlock));
    const read = new Set(PIXEL_SOCKET_NAMES.filter((name) => changed.has(name) || isReadByUser(name)));
    const refused = isOpenPbr(host) ? [...read].filter((name) => name !== "normal") : [];
    if (refused.length)
        throw new Error(
            `an OpenPBRMaterial takes the sockets that move vertices and the normal, and not: ${refused.join(", ")}.`,
        );

    const behind = (name: string): Block[] =>
        feedOf(pbr, name) ? upstream(origin(feedOf(pbr, name)!).ownerBlock) : [];
    const rebuilder = find<RebuildNormalBlock>("RebuildNormalBlock", [
        ...behind("perturbedNormal"),
        ...behind("worldNormal"),
    ]);
    const applier = behind("perturbedNormal").at(-1);
    return {
        blocks,
        end,
        pbr,
        rebuilder,
        isPerPixel: rebuilder?.stage === RebuildNormalStage.Pixel,
        applier:
            applier && !givesWorldNormal && isA(applier, "ApplyNormalMapBlock")
                ? (applier as ApplyNormalMapBlock)
                : undefined,
        givesWorldNormal,
        changed,
        read,
        discards: !!find("DiscardBlock"),
        isTwoSided: blocks.some(
            (block) => isA(block, "ApplyNormalMapBlock") && (block as ApplyNormalMapBlock).twoSided,
        ),
    };
}

export const changesNormal = ({ changed, givesWorldNormal, isPerPixel }: GraphParts): boolean =>
    changed.has("normal") || givesWorldNormal || isPerPixel;
export const changesAny = ({ changed }: GraphParts, ...names: PixelSocket[]): boolean =>
    names.some((name) => changed.has(name));
export const changesPixels = (parts: GraphParts): boolean =>
    parts.changed.size > 0 || changesNormal(parts) || parts.discards;

export const ANISOTROPY_SOCKETS = ["anisotropy", "anisotropyDirection"] as const;
export const CLEAR_COAT_SOCKETS = ["clearCoat", "clearCoatRoughness", "clearCoatNormal"] as const;
