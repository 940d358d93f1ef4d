import { Material } from "@babylonjs/core/Materials/material.pure.js";
import { FogBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/fogBlock.pure.js";
import { FragmentOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.pure.js";
import { ImageProcessingBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.pure.js";
import { AnisotropyBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/anisotropyBlock.pure.js";
import { ClearCoatBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/clearCoatBlock.pure.js";
import { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import { ReflectionBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/reflectionBlock.pure.js";
import { VertexOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.pure.js";
import { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.pure.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.pure.js";
import { Vector2 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { ApplyNormalMapBlock } from "../blocks/normals/applyNormalMapBlock.js";
import { LightingSumBlock } from "../blocks/shading/lightingSumBlock.js";
import { MatchPBRMaterialBlock } from "../blocks/shading/matchPBRMaterialBlock.js";
import { RebuildNormalStage } from "../blocks/vertex/rebuildNormalBlock.js";
import { type Block, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { transformed, uniform, wire } from "../graph/wiring.js";
import { listOf, type SocketName, type Sockets, type SocketSets, type SurfaceOptions } from "./sockets.js";
import { SurfaceGraph } from "./surfaceGraph.js";

const FLAT = (): Color3 => new Color3(0.5, 0.5, 1);
const START: Partial<Record<SocketName, () => unknown>> = {
    albedo: () => Color3.White(),
    normal: FLAT,
    clearCoatNormal: FLAT,
    emissive: () => Color3.Black(),
    anisotropyDirection: () => new Vector2(1, 0),
    metallic: () => 0,
    anisotropy: () => 0,
    clearCoat: () => 0,
    clearCoatRoughness: () => 0,
};

const starts = new WeakSet<Port>();

/** Whether a socket's input is still the graph's starting value, so that there is nothing to combine with. */
export const isUntouched = (input: Port): boolean => starts.has(input);

function transparencyModeFor({ alphaBlend, alphaCutoff }: SurfaceOptions): number {
    if (alphaCutoff === undefined) return alphaBlend ? Material.MATERIAL_ALPHABLEND : Material.MATERIAL_OPAQUE;
    return alphaBlend ? Material.MATERIAL_ALPHATESTANDBLEND : Material.MATERIAL_ALPHATEST;
}

/** Runs the sockets of one graph, each at most once. */
export class Surface {
    readonly graph: SurfaceGraph;
    private readonly sets: Sockets[];

    constructor(scene: Scene, sockets: SocketSets | undefined) {
        this.sets = listOf(sockets);
        const merge = (all: SurfaceOptions, { options }: Sockets): SurfaceOptions => ({
            ...all,
            ...options,
            pbr: { ...all.pbr, ...options?.pbr },
            match: { ...all.match, ...options?.match },
        });
        this.graph = new SurfaceGraph(scene, this.sets, this.sets.reduce(merge, {}));
    }

    has(name: SocketName): boolean {
        return this.sets.some((sockets) => sockets[name]);
    }

    value(name: SocketName, start?: Port): Port {
        return this.graph.once(`${name} socket`, () => {
            // Babylon reserves the name "normal".
            const first = start ?? uniform(name === "normal" ? "normal map" : name, START[name]?.() ?? 1);
            starts.add(first);
            return this.sets.reduce((port, sockets) => sockets[name]?.(port, this.graph) ?? port, first);
        });
    }

    /** Only where a socket changes it. */
    changed(name: SocketName): Port | undefined {
        return this.has(name) ? this.value(name) : undefined;
    }

    /** The normal after its map, and after the sockets that follow. */
    shadingNormal(): Port {
        return this.graph.once("shading normal", () =>
            this.value("worldNormal", this.mapped("Apply normal map", this.graph.frameOf("normal"), this.changed("normal"))),
        );
    }

    mapped(name: string, frame: SurfaceGraph["frame"], normalMap?: Port): Port {
        const { invertX = null, invertY = null, twoSided = false } = this.graph.options;
        return wire(Object.assign(new ApplyNormalMapBlock(name), { invertX, invertY, twoSided }), { ...frame, normalMap }).output;
    }

    /** Makes and builds the material, in the engine's own shader language. */
    finish(name: string, output: Block): NodeMaterial {
        const { scene, options, worldPosition } = this.graph;
        const clip = transformed("Clip position", this.graph.relative(worldPosition), this.graph.system(SystemValue.ViewProjection)).output;
        const material = newMaterial(name, scene);
        material.backFaceCulling = !options.twoSided;
        // Said outright, or a glTF mesh with four-component colours would be sorted and drawn as transparent.
        material.transparencyMode = transparencyModeFor(options);
        material.addOutputNode(wire(new VertexOutputBlock("Vertex output"), { vector: clip }));
        material.addOutputNode(output);
        material.build();
        return material;
    }
}

export function newMaterial(name: string, scene: Scene): NodeMaterial {
    return new NodeMaterial(name, scene, { shaderLanguage: Number(scene.getEngine().isWebGPU) });
}

function reflection(surface: Surface, isMapped: boolean): Port {
    const { graph } = surface;
    const { environment, sphericalHarmonics = true } = graph.options;
    const block = Object.assign(new ReflectionBlock("Environment"), { forceIrradianceInFragment: isMapped, useSphericalHarmonics: sphericalHarmonics });
    // Babylon's setter cannot take null in a scene that has a ShaderMaterial.
    if (environment) block.texture = environment;
    return wire(block, { position: graph.position, world: graph.world }).reflection;
}

function anisotropy(surface: Surface): Port | undefined {
    if (!surface.has("anisotropy")) return undefined;
    // With roughness wired, Babylon follows glTF's mapping.
    const feeds = { intensity: surface.value("anisotropy"), direction: surface.changed("anisotropyDirection"), roughness: surface.value("roughness") };
    return wire(new AnisotropyBlock("Anisotropy"), feeds).anisotropy;
}

function clearCoat(surface: Surface): Port | undefined {
    if (!surface.has("clearCoat")) return undefined;
    const { graph } = surface;
    const normalMap = surface.changed("clearCoatNormal");
    // Babylon's own bump matches PBRMaterial to the last term, but knows nothing of automatic invert flags.
    const bump = graph.options.frameTextures?.clearCoatNormal
        ? { worldNormal: surface.mapped("Clear coat normal", graph.frame), normalMapColor: normalMap, uv: graph.frameOf("clearCoatNormal").uv }
        : { worldNormal: surface.mapped("Clear coat normal", graph.frame, normalMap) };
    const block = Object.assign(new ClearCoatBlock("Clear coat"), { remapF0OnInterfaceChange: graph.options.remapClearCoatF0 ?? true });
    return wire(block, { intensity: surface.value("clearCoat"), roughness: surface.value("clearCoatRoughness"), ...bump }).clearcoat;
}

function lighting(surface: Surface): PBRMetallicRoughnessBlock {
    const { graph } = surface;
    const { twoSided, alphaBlend = false, alphaCutoff, stage, pbr, indexOfRefraction, convertedFrom } = graph.options;
    const isPerPixel = stage === RebuildNormalStage.Pixel && !!graph.rebuilder;
    const isMapped = surface.has("normal") || surface.has("worldNormal");
    const needsFrame = isMapped || isPerPixel || twoSided || surface.has("anisotropy") || surface.has("clearCoat");

    const block = Object.assign(new PBRMetallicRoughnessBlock("PBR"), pbr, {
        useAlphaBlending: alphaBlend,
        useAlphaTest: alphaCutoff !== undefined,
        alphaTestCutoff: alphaCutoff ?? 0.5,
    });
    // It dims what a normal map turns below the mesh's own horizon, which is wrong for any other change of normal.
    block.useHorizonOcclusion &&= isMapped && !isPerPixel;
    return wire(block, {
        worldPosition: graph.relative(graph.worldPosition),
        worldNormal: isPerPixel ? graph.restFrame.outNormal : graph.frame.worldNormal,
        view: graph.system(SystemValue.View),
        cameraPosition: graph.relative(graph.system(SystemValue.CameraPosition)),
        perturbedNormal: needsFrame ? surface.shadingNormal() : undefined,
        baseColor: surface.value("albedo"),
        metallic: surface.value("metallic"),
        roughness: surface.value("roughness"),
        ambientOcc: surface.changed("ambientOcclusion"),
        // A conversion may come to blend on some of its meshes, as its source would.
        opacity: alphaBlend || alphaCutoff !== undefined || convertedFrom?.transparencyMode === null ? surface.value("alpha") : undefined,
        indexOfRefraction: indexOfRefraction === undefined ? undefined : uniform("indexOfRefraction", indexOfRefraction),
        reflection: reflection(surface, graph.options.irradiancePerPixel ?? !!needsFrame),
        anisotropy: anisotropy(surface),
        clearcoat: clearCoat(surface),
    });
}

function colorOf(pbr: PBRMetallicRoughnessBlock, surface: Surface): Port {
    if (!surface.has("emissive") && !surface.has("specular")) return pbr.lighting;
    const { diffuseDir, diffuseInd, specularDir, specularInd } = pbr;
    const coat = surface.has("clearCoat") ? { clearcoatDir: pbr.clearcoatDir, clearcoatInd: pbr.clearcoatInd } : {};
    const extras = { emissive: surface.changed("emissive"), specular: surface.changed("specular"), metallic: surface.value("metallic") };
    const sum = wire(new LightingSumBlock("Lighting"), { diffuseDir, diffuseInd, specularDir, specularInd, ...coat, ...extras });
    return wire(new ImageProcessingBlock("Image processing"), { color: sum.output }).rgb;
}

/** The common PBR graph, with lights, environment, shadows, fog, instances, bones and morphs, changed by any sockets. */
export function createSurfaceMaterial(name: string, scene: Scene, sockets?: SocketSets): NodeMaterial {
    const surface = new Surface(scene, sockets);
    const { graph } = surface;
    const pbr = lighting(surface);
    const { mixRadianceWithIrradiance = true, match } = graph.options;
    const matched = wire(Object.assign(new MatchPBRMaterialBlock("Match PBRMaterial"), { mixRadianceWithIrradiance }, match), { input: colorOf(pbr, surface) });
    const fog = wire(new FogBlock("Fog"), {
        worldPosition: graph.relative(graph.worldPosition),
        view: graph.system(SystemValue.View),
        input: matched.output,
        fogColor: graph.system(SystemValue.FogColor),
    });
    return surface.finish(name, wire(new FragmentOutputBlock("Fragment output"), { rgb: fog.output, a: graph.options.alphaBlend ? pbr.alpha : undefined }));
}
