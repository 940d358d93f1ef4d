import { FogBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/fogBlock.pure.js";
import { FragmentOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.pure.js";
import { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import { ReflectionBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/reflectionBlock.pure.js";
import { type NodeMaterial, type Port, type Scene, SystemValue } from "../babylon/types.js";
import { MatchPBRMaterialBlock } from "../blocks/shading/matchPBRMaterialBlock.js";
import { PIXEL_SOCKET_NAMES, type PixelSocket } from "../blocks/surface/pixelSockets.js";
import { layLighting } from "../blocks/surface/plumbing.js";
import { SurfaceOutputBlock } from "../blocks/surface/surfaceOutputBlock.js";
import { RebuildNormalStage } from "../blocks/vertex/rebuildNormalBlock.js";
import { uniform, wire } from "../graph/wiring.js";
import type { SocketSets } from "./sockets.js";
import { Surface } from "./surface.js";

/** Whether a socket is wired to the graph's end, where it then costs something. */
function isWanted(surface: Surface, name: PixelSocket): boolean {
    const { alphaBlend, alphaCutoff, convertedFrom } = surface.graph.options;
    if (name === "albedo" || name === "metallic" || name === "roughness") return true;
    // A conversion may come to blend on some of its meshes, as its source would.
    if (name === "alpha")
        return (
            !!alphaBlend || alphaCutoff !== undefined || convertedFrom?.transparencyMode === null || surface.isHosted
        );
    if (name === "normal") return surface.has("normal") && !surface.has("worldNormal");
    if (name === "clearCoatRoughness") return surface.has("clearCoat") || (surface.isHosted && surface.has(name));
    if (name === "clearCoatNormal") return surface.has(name) && (surface.has("clearCoat") || surface.isHosted);
    return surface.has(name) && (name !== "anisotropyDirection" || surface.has("anisotropy") || surface.isHosted);
}

function endOf(surface: Surface): SurfaceOutputBlock {
    const end = Object.assign(new SurfaceOutputBlock("Surface output"), {
        colorsArePaint: surface.graph.options.colorsArePaint ?? false,
    });
    for (const name of PIXEL_SOCKET_NAMES) if (isWanted(surface, name)) surface.value(name).connectTo(end[name]);
    return wire(end, { worldNormal: surface.has("worldNormal") ? surface.shadingNormal() : undefined });
}

function reflection({ graph }: Surface, isMapped: boolean): Port {
    const { environment, sphericalHarmonics = true } = graph.options;
    const block = Object.assign(new ReflectionBlock("Environment"), {
        forceIrradianceInFragment: isMapped,
        useSphericalHarmonics: sphericalHarmonics,
    });
    // Babylon's setter cannot take null in a scene that has a ShaderMaterial.
    if (environment) block.texture = environment;
    return wire(block, { position: graph.position, world: graph.world }).reflection;
}

function pbrBlock(surface: Surface, isPerPixel: boolean, needsNormal: boolean): PBRMetallicRoughnessBlock {
    const { graph } = surface;
    const { alphaBlend = false, alphaCutoff, pbr, indexOfRefraction } = graph.options;
    const block = Object.assign(new PBRMetallicRoughnessBlock("PBR"), pbr, {
        useAlphaBlending: alphaBlend,
        useAlphaTest: alphaCutoff !== undefined,
        alphaTestCutoff: alphaCutoff ?? 0.5,
    });
    // It dims what a normal map turns below the mesh's own horizon, which is wrong for any other change of normal.
    block.useHorizonOcclusion &&= (surface.has("normal") || surface.has("worldNormal")) && !isPerPixel;
    return wire(block, {
        worldPosition: graph.relative(graph.worldPosition),
        worldNormal: isPerPixel ? graph.restFrame.outNormal : graph.frame.worldNormal,
        view: graph.system(SystemValue.View),
        cameraPosition: graph.relative(graph.system(SystemValue.CameraPosition)),
        indexOfRefraction:
            indexOfRefraction === undefined ? undefined : uniform("indexOfRefraction", indexOfRefraction),
        reflection: reflection(surface, graph.options.irradiancePerPixel ?? needsNormal),
    });
}

/** Ends a surface's sockets in a `SurfaceOutputBlock`, and lights that as a PBRMaterial would. Gives the last block. */
export function lit(surface: Surface): FragmentOutputBlock {
    const { graph } = surface;
    const {
        mixRadianceWithIrradiance = true,
        match,
        twoSided,
        stage,
        alphaBlend,
        frameTextures,
        remapClearCoatF0,
    } = graph.options;
    const end = endOf(surface);
    const isPerPixel = stage === RebuildNormalStage.Pixel && !!graph.rebuilder;
    const needsNormal =
        isPerPixel ||
        !!twoSided ||
        (["normal", "worldNormal", "anisotropy", "clearCoat"] as const).some((name) => surface.has(name));
    // A normal that is rebuilt per pixel has a host's own map laid on it again.
    if (isPerPixel && surface.isHosted && !surface.has("normal") && !surface.has("worldNormal"))
        surface.value("normal").connectTo(end.normal);

    const pbr = pbrBlock(surface, isPerPixel, needsNormal);
    const matched = wire(
        Object.assign(new MatchPBRMaterialBlock("Match PBRMaterial"), { mixRadianceWithIrradiance }, match),
        { input: pbr.lighting },
    );
    layLighting(end, pbr, {
        applied: (name, normalMap, of) => surface.applied(name, of ? graph.frame : graph.frameOf("normal"), normalMap),
        needsNormal,
        remapClearCoatF0,
        clearCoatUV:
            frameTextures?.clearCoatNormal && end.clearCoat.isConnected
                ? graph.frameOf("clearCoatNormal").uv
                : undefined,
    });
    const fog = wire(new FogBlock("Fog"), {
        worldPosition: graph.relative(graph.worldPosition),
        view: graph.system(SystemValue.View),
        input: matched.output,
        fogColor: graph.system(SystemValue.FogColor),
    });
    return wire(new FragmentOutputBlock("Fragment output"), { rgb: fog.output, a: alphaBlend ? pbr.alpha : undefined });
}

/**
 * The common PBR graph, with lights, environment, shadows, fog, instances, bones and morphs, changed by any sockets.
 */
export function createSurfaceMaterial(name: string, scene: Scene, sockets?: SocketSets): NodeMaterial {
    const surface = new Surface(scene, sockets);
    return surface.finish(name, lit(surface));
}
