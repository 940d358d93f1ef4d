/** What an unwired mesh or camera input connects itself to. Blocks that the graph already has come first. */
import { ViewDirectionBlock } from "@babylonjs/core/Materials/Node/Blocks/viewDirectionBlock.pure.js";
import { type Block, type NodeMaterial, type Port, SystemValue } from "../../babylon/types.js";
import { attributeOf, blocksOf, dependencies, feedOf, isA, systemValueOf } from "../query/links.js";
import type { PortDeclaration } from "./ports.js";
import { finalPosition, isInWorldSpace, poseBlock } from "../query/space.js";
import { attribute, systemValue, transformed, transformedDirection, wire } from "../wiring.js";

export type MeshInput = keyof typeof SOURCES;

class Graph {
    private readonly blocks: Block[];

    constructor(
        readonly material: NodeMaterial,
        private readonly reader: Block,
        mayUse: (block: Block) => boolean,
    ) {
        this.blocks = [...new Set([...blocksOf(material), ...dependencies(reader), ...material.attachedBlocks])].filter(
            mayUse,
        );
    }

    find(...classNames: string[]): Block | undefined {
        return this.blocks.find((block) => isA(block, ...classNames));
    }

    /** The output, unless wiring it to the reader would close a cycle. */
    usable(output: Port | null | undefined): Port | undefined {
        return output && !dependencies(output.ownerBlock).has(this.reader) ? output : undefined;
    }

    attribute(name: string): Port {
        const morphed = this.usable(this.find("MorphTargetsBlock")?.getOutputByName(`${name}Output`));
        return morphed ?? this.blocks.find((block) => attributeOf(block) === name)?.outputs[0] ?? attribute(name);
    }

    system(value: SystemValue): Port {
        return this.blocks.find((block) => systemValueOf(block) === value)?.outputs[0] ?? systemValue(value);
    }

    world(): Port {
        return poseBlock(this.blocks)?.outputs[0] ?? this.system(SystemValue.World);
    }

    /** A direction as the material shades with it: rebuilt if it is, in world space. */
    shading(name: "normal" | "tangent"): Port {
        const framer = this.find("WorldFrameBlock") as (Block & { inverse: boolean }) | undefined;
        const framed = framer && !framer.inverse && this.usable(framer.outputs[name === "normal" ? 0 : 1]);
        const rebuilder = this.find("RebuildNormalBlock");
        const position = rebuilder && this.usable(feedOf(rebuilder, "position"));
        const rebuilt = position && this.usable(rebuilder.getOutputByName(name));
        if (rebuilt && isInWorldSpace(position)) return rebuilt;
        return framed || transformedDirection(`World ${name}`, rebuilt ?? this.attribute(name), this.world()).output;
    }
}

const SOURCES = {
    position: (graph: Graph): Port => graph.attribute("position"),
    normal: (graph: Graph): Port => graph.attribute("normal"),
    tangent: (graph: Graph): Port => graph.attribute("tangent"),
    uv: (graph: Graph): Port => graph.attribute("uv"),
    world: (graph: Graph): Port => graph.world(),
    cameraPosition: (graph: Graph): Port => graph.system(SystemValue.CameraPosition),
    restWorldPosition: (graph: Graph): Port =>
        transformed("Rest world position", graph.attribute("position"), graph.world()).output,
    restWorldNormal: (graph: Graph): Port =>
        transformedDirection("Rest world normal", graph.attribute("normal"), graph.world()).output,
    worldPosition(graph: Graph): Port {
        const position = graph.usable(finalPosition(graph.material));
        if (position && isInWorldSpace(position)) return position;
        return transformed("World position", position ?? graph.attribute("position"), graph.world()).output;
    },
    worldNormal(graph: Graph): Port {
        const lighting = graph.find("PBRMetallicRoughnessBlock", "LightBlock");
        return graph.usable(lighting && feedOf(lighting, "worldNormal")) ?? graph.shading("normal");
    },
    viewDirection: (graph: Graph): Port =>
        wire(new ViewDirectionBlock("View direction"), {
            worldPosition: SOURCES.worldPosition(graph),
            cameraPosition: SOURCES.cameraPosition(graph),
        }).output,
    worldTangent: (graph: Graph): Port => graph.shading("tangent"),
};

/** An input that connects itself when it is left unwired. */
export function fromMesh<V>(mesh: MeshInput | (() => Port), port: PortDeclaration<V>): PortDeclaration<V> {
    return {
        ...port,
        mesh,
        findSource:
            typeof mesh === "string"
                ? (reader, material, mayUse) => SOURCES[mesh](new Graph(material, reader, mayUse))
                : mesh,
    };
}
