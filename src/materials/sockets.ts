import type { Material } from "@babylonjs/core/Materials/material.pure.js";
import type { PBRMetallicRoughnessBlock } from "@babylonjs/core/Materials/Node/Blocks/PBR/pbrMetallicRoughnessBlock.pure.js";
import type { MatchPBRMaterialBlock } from "../blocks/shading/matchPBRMaterialBlock.js";
import { RebuildNormalStage } from "../blocks/vertex/rebuildNormalBlock.js";
import type { BaseTexture, Port } from "../babylon/types.js";
import { checkOptions, checkValue, type Kind, type Schema } from "../options/checkOptions.js";
import {
    BOOLEAN,
    either,
    FUNCTION,
    kind,
    member,
    nested,
    NULL,
    NUMBER,
    numberThat,
    OBJECT,
    PORT,
    TEXTURE,
} from "../options/kinds.js";
import type { Float, Value, Vec2, Vec3 } from "../shader/maths.js";
import type { SurfaceGraph } from "./surfaceGraph.js";

/** Takes what a place in the graph holds so far, and gives what it should hold. */
export interface Socket<V extends Value = never> {
    (input: Port, graph: SurfaceGraph): Port;
    /** Never set: it tells `formula` the type of the socket's value. */
    readonly holds?: V;
}

export interface SurfaceOptions {
    /** Draws back faces, and lights them from their own side. */
    twoSided?: boolean;
    /** Cuts out where alpha is below this. */
    alphaCutoff?: number;
    alphaBlend?: boolean;
    /** For the `RebuildNormalBlock`. */
    stage?: RebuildNormalStage;
    maxOffset?: number;
    /** For the `ApplyNormalMapBlock`. */
    invertX?: boolean | null;
    invertY?: boolean | null;
    /** In place of the scene's environment. */
    environment?: BaseTexture | null;
    /** Says that vertex colours are paint, so that `toNodeMaterial` does not tint by them. */
    colorsArePaint?: boolean;
    /** Settings for Babylon's PBR block. */
    pbr?: Partial<Pick<PBRMetallicRoughnessBlock, PbrSetting>>;
    indexOfRefraction?: number;
    /** As PBRMaterial's forceIrradianceInFragment. By default it is on wherever the normal changes per pixel. */
    irradiancePerPixel?: boolean;
    /** As its clear coat's remapF0OnInterfaceChange. */
    remapClearCoatF0?: boolean;
    /** As its brdf's mixIblRadianceWithIrradiance. */
    mixRadianceWithIrradiance?: boolean;
    /** As its brdf's useSphericalHarmonics. */
    sphericalHarmonics?: boolean;
    /** Settings for the `MatchPBRMaterialBlock`. */
    match?: Partial<Pick<MatchPBRMaterialBlock, MatchSetting>>;
    /** On a mesh with no tangents, the frame follows these textures' own uvs, as PBRMaterial's does. */
    frameTextures?: { normal?: BaseTexture | null; clearCoatNormal?: BaseTexture | null };
    /**
     * The material that this one stands in for. Its textures are laid on just as it lays them, and they say how its
     * meshes' uvs are packed.
     */
    convertedFrom?: Material;
}

export const PBR_SETTINGS = [
    "directIntensity",
    "environmentIntensity",
    "specularIntensity",
    "useRadianceOverAlpha",
    "useSpecularOverAlpha",
    "enableSpecularAntiAliasing",
    "realTimeFiltering",
    "realTimeFilteringQuality",
    "useRadianceOcclusion",
    "useHorizonOcclusion",
    "unlit",
    "forceNormalForward",
] as const;

type MatchSetting =
    "fades" | "heightCorrelatedVisibility" | "legacyEnergyConservation" | "openPbrDielectrics" | "openPbrConductors";
type PbrSetting =
    | (typeof PBR_SETTINGS)[number]
    | "useEnergyConservation"
    | "lightFalloff"
    | "baseDiffuseModel"
    | `debug${"Mode" | "Limit" | "Factor"}`;

/** The places in the common PBR graph that can be changed. Several sets of sockets apply in order. */
export interface Sockets {
    /** Local space, three components. The normal is rebuilt for whatever moves. */
    position?: Socket<Vec3>;
    /** What the normal is rebuilt from, where that is not `position`. */
    shadedPosition?: Socket<Vec3>;
    /** World space, four components. */
    worldPosition?: Socket<Vec3>;
    /** Linear. It starts white. */
    albedo?: Socket<Vec3>;
    /** A tangent-space normal map, packed. It starts flat. */
    normal?: Socket<Vec3>;
    /** The shading normal after the map, in world space. */
    worldNormal?: Socket<Vec3>;
    /** It starts at 1. */
    roughness?: Socket<Float>;
    /** It starts at 0. */
    metallic?: Socket<Float>;
    /** A factor on a non-metal's reflections. It starts at 1. */
    specular?: Socket<Float>;
    ambientOcclusion?: Socket<Float>;
    /** Linear. It starts black. */
    emissive?: Socket<Vec3>;
    /** Used with `alphaCutoff` or `alphaBlend`. */
    alpha?: Socket<Float>;
    /** The strength, as glTF has it. It starts at 0. */
    anisotropy?: Socket<Float>;
    /** Two components, in the tangent frame. It starts along the tangent. */
    anisotropyDirection?: Socket<Vec2>;
    clearCoat?: Socket<Float>;
    clearCoatRoughness?: Socket<Float>;
    clearCoatNormal?: Socket<Vec3>;
    options?: SurfaceOptions;
}

export type SocketName = Exclude<keyof Sockets, "options">;

/** One set of sockets, or several. */
export type SocketSets = Sockets | readonly Sockets[];

const TEXTURE_OR_NULL = either(TEXTURE, NULL);
const BOOLEAN_OR_NULL = either(BOOLEAN, NULL);

export const SURFACE_OPTIONS: Schema<SurfaceOptions> = {
    twoSided: BOOLEAN,
    alphaCutoff: NUMBER,
    alphaBlend: BOOLEAN,
    stage: member("RebuildNormalStage", RebuildNormalStage),
    maxOffset: numberThat("0 or more", (value) => value >= 0),
    invertX: BOOLEAN_OR_NULL,
    invertY: BOOLEAN_OR_NULL,
    environment: TEXTURE_OR_NULL,
    colorsArePaint: BOOLEAN,
    pbr: nested<Record<PbrSetting, unknown>>({
        directIntensity: NUMBER,
        environmentIntensity: NUMBER,
        specularIntensity: NUMBER,
        useRadianceOverAlpha: BOOLEAN,
        useSpecularOverAlpha: BOOLEAN,
        enableSpecularAntiAliasing: BOOLEAN,
        realTimeFiltering: BOOLEAN,
        realTimeFilteringQuality: NUMBER,
        useRadianceOcclusion: BOOLEAN,
        useHorizonOcclusion: BOOLEAN,
        unlit: BOOLEAN,
        forceNormalForward: BOOLEAN,
        useEnergyConservation: BOOLEAN,
        lightFalloff: NUMBER,
        baseDiffuseModel: NUMBER,
        debugMode: NUMBER,
        debugLimit: NUMBER,
        debugFactor: NUMBER,
    }),
    indexOfRefraction: NUMBER,
    irradiancePerPixel: BOOLEAN,
    remapClearCoatF0: BOOLEAN,
    mixRadianceWithIrradiance: BOOLEAN,
    sphericalHarmonics: BOOLEAN,
    match: nested<Record<MatchSetting, unknown>>({
        fades: BOOLEAN,
        heightCorrelatedVisibility: BOOLEAN,
        legacyEnergyConservation: BOOLEAN,
        openPbrDielectrics: BOOLEAN,
        openPbrConductors: BOOLEAN,
    }),
    frameTextures: nested<NonNullable<SurfaceOptions["frameTextures"]>>({
        normal: TEXTURE_OR_NULL,
        clearCoatNormal: TEXTURE_OR_NULL,
    }),
    convertedFrom: kind("a material", (value) => !!(value as Material | null)?.hasTexture),
};

const SOCKET: Kind = { ...FUNCTION, advice: () => "A plain map or value goes in surfaceMaps({ … })." };

const SOCKETS: Schema<Sockets> = {
    position: SOCKET,
    shadedPosition: SOCKET,
    worldPosition: SOCKET,
    albedo: SOCKET,
    normal: SOCKET,
    worldNormal: SOCKET,
    roughness: SOCKET,
    metallic: SOCKET,
    specular: SOCKET,
    ambientOcclusion: SOCKET,
    emissive: SOCKET,
    alpha: SOCKET,
    anisotropy: SOCKET,
    anisotropyDirection: SOCKET,
    clearCoat: SOCKET,
    clearCoatRoughness: SOCKET,
    clearCoatNormal: SOCKET,
    options: nested(SURFACE_OPTIONS),
};

const SOCKET_SET: Kind = {
    ...OBJECT,
    expected: "a set of sockets",
    advice: (value) =>
        typeof value === "function"
            ? `Call it, as in ${value.name || "wobble"}(), or name its socket, as in { position: … }.`
            : undefined,
};

const MISPLACED_OPTIONS = Object.fromEntries(
    Object.keys(SURFACE_OPTIONS).map((name) => [name, `It goes in { options: { ${name} } }.`]),
);

/** Sets pass from one public function to another, and errors should name the first. */
const checkedSets = new WeakSet<Sockets>();

function checkedSet(given: Sockets, caller: string, path: string): Sockets {
    if (checkedSets.has(given)) return given;
    checkValue(caller, path, given, SOCKET_SET);
    const { options, ...sockets } = checkOptions(caller, given, SOCKETS, {
        path,
        owner: "a set of sockets",
        advice: MISPLACED_OPTIONS,
    });
    const checked: Sockets = options ? { options } : {};
    for (const [name, socket] of Object.entries(sockets) as [SocketName, Socket][]) {
        checked[name] = (input, graph) =>
            checkValue(caller, `what ${path} ${name} returns`, socket.call(given, input, graph), PORT);
    }
    checkedSets.add(checked);
    return checked;
}

/** The sets as a list, checked on behalf of the public function that was given them. */
export function listOf(sockets: SocketSets = [], caller: string = "createSurfaceMaterial"): Sockets[] {
    if (!Array.isArray(sockets)) return [checkedSet(sockets as Sockets, caller, "sockets")];
    return sockets.map((set: Sockets, i) => checkedSet(set, caller, `sockets[${i}]`));
}
