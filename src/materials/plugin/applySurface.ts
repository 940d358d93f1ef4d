import type { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.pure.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.pure.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { NodeMaterial } from "../../babylon/types.js";
import { describeValue } from "../../options/checkOptions.js";
import { frameOptionsOf } from "../pbrFrame.js";
import { listOf, type SocketSets, type SurfaceOptions } from "../sockets.js";
import { newMaterial, Surface } from "../surface.js";
import { lit } from "../surfaceMaterial.js";
import { isOpenPbr } from "./graphParts.js";
import { parseGraph, type SavedGraph } from "./savedGraph.js";
import { PLUGIN_NAME, SurfacePlugin } from "./surfacePlugin.js";

/** These set up the lighting of a whole node material. A stock material has properties of its own for them. */
const LIGHTING_OPTIONS = [
    "environment",
    "pbr",
    "match",
    "indexOfRefraction",
    "irradiancePerPixel",
    "mixRadianceWithIrradiance",
    "sphericalHarmonics",
] as const;

/** Lets Babylon load and clone materials that have a surface. The main entry has done so. */
export const registerSurfacePlugin = (): void => RegisterClass("BABYLON.SurfacePlugin", SurfacePlugin);

function ownOptionsOf(host: PBRMaterial): SurfaceOptions {
    if (isOpenPbr(host)) return { convertedFrom: host };
    // The host turns its own normal round.
    return { ...frameOptionsOf(host), twoSided: false, remapClearCoatF0: host.clearCoat.remapF0OnInterfaceChange };
}

function graphOf(sockets: SocketSets | undefined, host: PBRMaterial, subject: string): NodeMaterial {
    const sets = listOf(sockets, subject);
    const ignored = LIGHTING_OPTIONS.find((name) => sets.some(({ options }) => options?.[name] !== undefined));
    if (ignored)
        throw new Error(
            `${subject}: the option "${ignored}" is for a whole node material. Set the material's own property.`,
        );
    const surface = new Surface(host.getScene(), sets, { sockets: [{ options: ownOptionsOf(host) }], areHosts: true });
    const output = lit(surface);
    return surface.fill(newMaterial(`${host.name} surface`, host.getScene(), !!host.shaderLanguage), output);
}

function savedGraphIn(surface: unknown, subject: string): SavedGraph | undefined {
    if ((surface as NodeMaterial | undefined)?.getClassName?.() === "NodeMaterial")
        return (surface as NodeMaterial).serialize() as SavedGraph;
    if (typeof surface !== "string")
        return (surface as SavedGraph | undefined)?.blocks ? (surface as SavedGraph) : undefined;
    try {
        return JSON.parse(surface.trim()) as SavedGraph;
    } catch (cause) {
        throw new SyntaxError(`${subject}: the saved graph is not JSON: ${(cause as Error).message}`, { cause });
    }
}

/**
 * Puts a surface graph on a stock material, in place of any that it has. Each socket starts as the material's own
 * value.
 * In place of sockets it takes a graph that was saved from the editor, as text or parsed, or a node material, which it
 * copies.
 */
export function applySurface(
    material: PBRMaterial | OpenPBRMaterial,
    surface?: SocketSets | SavedGraph | NodeMaterial | string,
): SurfacePlugin {
    const subject = `applySurface(${JSON.stringify(material?.name)})`;
    const className = material?.getClassName?.();
    if (className !== "PBRMaterial" && className !== "OpenPBRMaterial") {
        throw new TypeError(
            `${subject}: expected a PBRMaterial or an OpenPBRMaterial, not ${className ?? describeValue(material)}.`,
        );
    }
    const host = material as PBRMaterial;
    const saved = savedGraphIn(surface, subject);
    const graph = saved ? parseGraph(saved, host, subject) : graphOf(surface as SocketSets, host, subject);
    registerSurfacePlugin();
    const plugin = host.pluginManager?.getPlugin<SurfacePlugin>(PLUGIN_NAME) ?? new SurfacePlugin(host);
    plugin.take(graph, subject);
    return plugin;
}
