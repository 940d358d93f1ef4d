import { Material } from "@babylonjs/core/Materials/material.pure.js";
import { VertexOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.pure.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.pure.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { type Block, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { ApplyNormalMapBlock } from "../blocks/normals/applyNormalMapBlock.js";
import { PIXEL_SOCKET_NAMES, PIXEL_SOCKETS, type PixelSocket, prefixed } from "../blocks/surface/pixelSockets.js";
import { SurfaceInputBlock } from "../blocks/surface/surfaceInputBlock.js";
import { dependencies } from "../graph/query/links.js";
import { transformed, uniform, wire } from "../graph/wiring.js";
import { listOf, type SocketName, type Sockets, type SocketSets, type SurfaceOptions } from "./sockets.js";
import { SurfaceGraph } from "./surfaceGraph.js";

/** Where a surface's own values come from, before any socket of the user's. With neither, they are input blocks. */
export interface OwnValues {
    /** Sockets that rebuild the maps of a material that is being converted. */
    readonly sockets?: readonly Sockets[];
    /** Says that a stock material supplies them. */
    readonly areHosts?: boolean;
}

const untouched = new WeakSet<Port>();

/** Whether a socket's input is still the graph's starting value, so that there is nothing to combine with. */
export const isUntouched = (input: Port): boolean => untouched.has(input);

function startOf(name: PixelSocket): Port {
    const numbers = PIXEL_SOCKETS[name].default as number[];
    // Babylon reserves the name "normal".
    return uniform(
        name === "normal" ? "normal map" : name,
        [numbers[0], Vector2.FromArray(numbers), Color3.FromArray(numbers)][numbers.length - 1],
    );
}

export function transparencyModeFor({ alphaBlend, alphaCutoff }: SurfaceOptions): number {
    if (alphaCutoff === undefined) return alphaBlend ? Material.MATERIAL_ALPHABLEND : Material.MATERIAL_OPAQUE;
    return alphaBlend ? Material.MATERIAL_ALPHATESTANDBLEND : Material.MATERIAL_ALPHATEST;
}

export function optionsOfAll(sets: readonly Sockets[]): SurfaceOptions {
    const merge = (all: SurfaceOptions, { options }: Sockets): SurfaceOptions => ({
        ...all,
        ...options,
        pbr: { ...all.pbr, ...options?.pbr },
        match: { ...all.match, ...options?.match },
    });
    return sets.reduce(merge, {});
}

export function newMaterial(name: string, scene: Scene, isWgsl: boolean = scene.getEngine().isWebGPU): NodeMaterial {
    return new NodeMaterial(name, scene, { shaderLanguage: Number(isWgsl) });
}

/** Runs the sockets of one graph, each at most once. */
export class Surface {
    readonly graph: SurfaceGraph;
    private readonly sets: Sockets[];
    private readonly ownSets: readonly Sockets[];

    constructor(
        scene: Scene,
        sockets: SocketSets | undefined,
        private readonly own: OwnValues = {},
    ) {
        this.sets = listOf(sockets);
        this.ownSets = own.sockets ?? [];
        const all = [...this.ownSets, ...this.sets];
        this.graph = new SurfaceGraph(scene, all, optionsOfAll(all));
    }

    has(name: SocketName): boolean {
        return [...this.ownSets, ...this.sets].some((sockets) => sockets[name]);
    }

    get isHosted(): boolean {
        return !!this.own.areHosts;
    }

    /** The socket's own value, after every set has had its turn. */
    value(name: PixelSocket): Port {
        return this.graph.once(`${name} socket`, () => {
            const { input } = this;
            if (!this.isHosted && !this.ownSets.some((sockets) => sockets[name])) untouched.add(input[name]);
            return this.through(this.sets, name, input[name]);
        });
    }

    /** The normal after its map, and after the sockets that follow. */
    shadingNormal(): Port {
        const mapped = (): Port =>
            this.applied(
                "Apply normal map",
                this.graph.frameOf("normal"),
                this.has("normal") || this.isHosted ? this.value("normal") : undefined,
            );
        return this.graph.once("shading normal", () => this.through(this.sets, "worldNormal", mapped()));
    }

    applied(name: string, frame: SurfaceGraph["frame"], normalMap?: Port): Port {
        const { invertX = null, invertY = null, twoSided = false } = this.graph.options;
        return wire(Object.assign(new ApplyNormalMapBlock(name), { invertX, invertY, twoSided }), {
            ...frame,
            normalMap,
        }).output;
    }

    /** Gives a material the graph and its outputs. It is not built yet. */
    fill(material: NodeMaterial, output: Block): NodeMaterial {
        const { graph } = this;
        const clip = transformed(
            "Clip position",
            graph.relative(graph.worldPosition),
            graph.system(SystemValue.ViewProjection),
        ).output;
        if (!this.isHosted) this.connectOwnValues(output);
        material.backFaceCulling = !graph.options.twoSided;
        // Said outright, or a glTF mesh with four-component colours would be sorted and drawn as transparent.
        material.transparencyMode = transparencyModeFor(graph.options);
        material.addOutputNode(wire(new VertexOutputBlock("Vertex output"), { vector: clip }));
        material.addOutputNode(output);
        return material;
    }

    /** Makes and builds the material, in the engine's own shader language. */
    finish(name: string, output: Block): NodeMaterial {
        const material = this.fill(newMaterial(name, this.graph.scene), output);
        material.build();
        return material;
    }

    private get input(): SurfaceInputBlock {
        return this.graph.once(SurfaceInputBlock, () => new SurfaceInputBlock("Surface input"));
    }

    /**
     * Only values that something reads are made. One that a socket has replaced would share its name with the new one.
     */
    private connectOwnValues(output: Block): void {
        const { input } = this;
        const used = dependencies(output);
        for (const name of PIXEL_SOCKET_NAMES.filter((one) =>
            input[one].connectedBlocks.some((block) => used.has(block)),
        )) {
            this.through(this.ownSets, name, startOf(name)).connectTo(input[prefixed("own", name)]);
        }
    }

    private through(sets: readonly Sockets[], name: SocketName, start: Port): Port {
        return sets.reduce((port, sockets) => sockets[name]?.(port, this.graph) ?? port, start);
    }
}
