import type { FragmentOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.pure.js";
import type { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import type { Block, Port } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { blocksOf, isA } from "../graph/query/links.js";
import { hostOf } from "../graph/query/hosts.js";

/** The blocks with which a graph shades, whichever of them it has. */
export interface Shading {
    readonly blocks: readonly Block[];
    readonly pbr?: PBRMetallicRoughnessBlock;
    readonly output?: FragmentOutputBlock;
    /** The input that takes the light that the surface gives off. */
    readonly emission?: Port;
    /** Whether the graph gives its output an alpha. */
    readonly isBlended: boolean;
    readonly cutsOut: boolean;
}

function findShading(build: Build): Shading {
    const { material } = build;
    const host = hostOf(material);
    const blocks = blocksOf(material);
    const find = <B extends Block>(className: string): B | undefined =>
        blocks.find((block) => isA(block, className)) as B | undefined;
    const [pbr, output] = [
        find<PBRMetallicRoughnessBlock>("PBRMetallicRoughnessBlock"),
        find<FragmentOutputBlock>("FragmentOutputBlock"),
    ];
    const emission = find("LightingSumBlock")?.getInputByName("emissive");
    return {
        blocks,
        pbr,
        output,
        emission: emission?.isConnected ? emission : undefined,
        isBlended: host
            ? build.dependOn(() => host.needAlphaBlending())
            : !!output && (output.a.isConnected || output.rgba.isConnected),
        cutsOut: !!pbr?.useAlphaTest || !!find("DiscardBlock"),
    };
}

export const shadingOf = (build: Build): Shading => build.once(findShading, findShading);
