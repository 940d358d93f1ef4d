/** For each socket: where its host keeps its own value, and what has to change there for the graph's value to count. */
import { FRAGMENT } from "../../babylon/hostText.js";
import { unpackNormal } from "../../blocks/normals/normalMaps.js";
import { intoFrame } from "../../blocks/normals/tangentFrame.js";
import type { PixelSocket } from "../../blocks/surface/pixelSockets.js";
import {
    add,
    combine,
    dot,
    type Float,
    max,
    mix,
    mul,
    neg,
    normalize,
    normalizeOr,
    saturate,
    signOf,
    sub,
    type Vec,
    xyz,
} from "../../shader/maths.js";
import { ANISOTROPY_SOCKETS, CLEAR_COAT_SOCKETS, type GraphParts } from "./graphParts.js";
import type { HostDefines, HostEdit } from "./hostEdit.js";
import type { PIXEL_RESULTS } from "./hostedBuild.js";

export interface ExchangeContext {
    readonly edit: HostEdit;
    readonly parts: GraphParts;
    readonly isOpenPbr: boolean;
    /** The variables that the graph reads and then writes. */
    readonly sockets: Record<PixelSocket | keyof typeof PIXEL_RESULTS, Vec>;
    readonly frame: readonly Vec[];
    /** The host's mapped normal, before it was turned round on a back face. */
    readonly unturnedNormal: Vec;
    /** Sets the value that a socket starts as. */
    start(name: PixelSocket, value: Vec): void;
}

export interface Exchange {
    readonly sockets: readonly PixelSocket[];
    /**
     * Writes what runs before the graph. The function that it gives writes what runs after, if the graph changes one of
     * the sockets.
     */
    giveOwnValues(context: ExchangeContext): () => void;
}

const packed = (normal: Vec): Vec => add(mul(normal, 0.5), 0.5);
const hasNormalMap = (defines: HostDefines): boolean => !!(defines.BUMP || defines.GEOMETRY_NORMAL);

/**
 * With a normal map of its own the host has a tangent frame, and a map that the graph leaves alone comes out exactly as
 * it went in.
 */
export const usesHostFrame = ({ isPerPixel, givesWorldNormal }: GraphParts, defines: HostDefines): boolean =>
    hasNormalMap(defines) && !isPerPixel && !givesWorldNormal;

/** -1 where the host has turned its normal round. */
const sideOf = ({ edit, unturnedNormal }: ExchangeContext): Float =>
    signOf(dot(edit.read("normalW", 3), unturnedNormal));

/** As `sideOf`, for a world normal from the graph, which may have been turned already. */
const sideForGraph = (context: ExchangeContext): Float => (context.parts.isTwoSided ? 1 : sideOf(context));

export const normalExchange: Exchange = {
    sockets: ["normal"],
    giveOwnValues(context) {
        const { edit, parts, sockets, isOpenPbr } = context;
        const { defines } = edit;
        const hostFrame = (): Vec[] => [0, 1, 2].map((axis) => edit.read(`TBN[${axis}]`, 3));
        const [side, graphSide] = edit.keep([sideOf(context), sideForGraph(context)]);
        if (hasNormalMap(defines) || defines.DETAIL) {
            context.start(
                "normal",
                packed(
                    normalizeOr(intoFrame(hostFrame() as never, mul(edit.read("normalW", 3), side)), [0, 0, 1], 1e-30),
                ),
            );
        }
        return () => {
            const inHostFrame = (): Vec => mul(normalize(combine(hostFrame(), unpackNormal(sockets.normal))), side);
            edit.write(
                "normalW",
                usesHostFrame(parts, defines) ? inHostFrame() : mul(normalize(sockets.worldNormal), graphSide),
            );
            if (parts.isPerPixel) edit.write("geometricNormalW", mul(normalize(sockets.unmappedNormal), side));
            if (parts.isPerPixel && isOpenPbr && !defines.GEOMETRY_COAT_NORMAL)
                edit.write("coatNormalW", edit.read("geometricNormalW", 3));
            if (!isOpenPbr && !defines.BUMP) edit.replace(FRAGMENT.bumpForHorizon, "HORIZONOCCLUSION");
        };
    },
};

export const alphaExchange: Exchange = {
    sockets: ["alpha"],
    giveOwnValues({ edit, sockets, parts, start }) {
        start("alpha", edit.read("alpha", 1));
        // The test would otherwise have thrown the pixel away, or made its alpha 1, before the graph ran.
        const test = parts.changed.has("alpha") ? edit.replace(FRAGMENT.alphaTest, "") : "";
        return () => {
            edit.write("alpha", sockets.alpha);
            edit.printer.line(test);
        };
    },
};

const unlitAlbedo: Exchange = {
    sockets: ["albedo"],
    giveOwnValues({ edit, sockets, start }) {
        start("albedo", edit.read("surfaceAlbedo", 3));
        return () => edit.write("surfaceAlbedo", sockets.albedo);
    },
};

/**
 * Has the host work out its reflectivity again, from the graph's values. Other plugins' hooks there have been heard the
 * first time.
 */
function metallicWorkflow({ edit, sockets, start }: ExchangeContext): () => void {
    const factors = edit.read("metallicReflectanceFactors", 4);
    start("metallic", edit.read("reflectivityOut.metallic", 1));
    start("specular", [factors[3]]);
    return () => {
        const [hasRun] = edit.global("surfaceHasRun", [0]);
        const override = edit.text([...sockets.metallic, ...sockets.roughness]);
        edit.insertAfter(
            FRAGMENT.metallicRoughness,
            `if (${edit.text([hasRun])} > 0.5) { ${edit.variable("metallicRoughness")} = ${override}; }`,
        );
        edit.assign("surfaceHasRun", [1]);
        edit.write("metallicReflectanceFactors", [...xyz(factors), ...sockets.specular]);
        edit.printer.line(edit.find(FRAGMENT.reflectivityCall));
        edit.write("surfaceAlbedo", edit.read("reflectivityOut.surfaceAlbedo", 3));
    };
}

/**
 * Such a material has no metallic. The socket starts at 0, and takes its reflections toward its albedo, as a metal's
 * are.
 */
function specularWorkflow({ edit, sockets }: ExchangeContext): () => void {
    return () => {
        const [[metallic], [specular]] = [sockets.metallic, sockets.specular];
        const color = edit.keep(
            mix(mul(edit.read("reflectivityOut.colorReflectanceF0", 3), specular), sockets.albedo, metallic),
        );
        edit.write("reflectivityOut.colorReflectanceF0", color);
        edit.write("reflectivityOut.reflectanceF0", [max(...color)]);
        edit.write("reflectivityOut.roughness", saturate(sockets.roughness));
        edit.write("surfaceAlbedo", mul(sockets.albedo, sub(1, metallic)));
    };
}

const reflectivity: Exchange = {
    sockets: ["albedo", "metallic", "roughness", "specular"],
    giveOwnValues(context) {
        const { edit, sockets, start } = context;
        start("albedo", edit.read("baseColor", 3));
        start("roughness", edit.read("roughness", 1));
        const finish = edit.defines.METALLICWORKFLOW ? metallicWorkflow(context) : specularWorkflow(context);
        return () => {
            for (const name of ["baseColor", "surfaceAlbedo"]) edit.write(name, sockets.albedo);
            finish();
            edit.write("roughness", edit.read("reflectivityOut.roughness", 1));
            edit.write("microSurface", sub(1, edit.read("roughness", 1)));
        };
    },
};

const occlusion: Exchange = {
    sockets: ["ambientOcclusion"],
    giveOwnValues({ edit, sockets, start }) {
        const own = edit.keep(edit.read("aoOut.ambientOcclusionColor", 3));
        start("ambientOcclusion", [own[0]]);
        return () => {
            // Added, so that a coloured map keeps its tint.
            edit.write("aoOut.ambientOcclusionColor", max(add(own, sub(sockets.ambientOcclusion, own[0])), 0));
            edit.replace(FRAGMENT.occlusionOfLights, edit.text(own));
        };
    },
};

const emission: Exchange = {
    sockets: ["emissive"],
    giveOwnValues({ edit, sockets, start }) {
        edit.bringForward(FRAGMENT.emission);
        start("emissive", edit.read("finalEmissive", 3));
        return () => edit.write("finalEmissive", sockets.emissive);
    },
};

const anisotropy: Exchange = {
    sockets: ANISOTROPY_SOCKETS,
    giveOwnValues({ edit, sockets, parts, frame, start }) {
        const { defines } = edit;
        const hasMap = defines.ANISOTROPIC_TEXTURE;
        if (defines.SURFACE_OWN_ANISOTROPY) {
            const [x, y, strength] = edit.uniform("vAnisotropy", 3);
            if (hasMap) edit.bringForward(FRAGMENT.anisotropyMap);
            const texel = hasMap ? edit.read("anisotropyMapData", 3) : [1, 0.5, 1];
            const turn = sub(mul(texel.slice(0, 2), 2), 1);
            start("anisotropy", [mul(strength, texel[2])]);
            const turned = combine(
                [
                    [x, y],
                    [neg(y), x],
                ],
                normalize(turn),
            );
            start("anisotropyDirection", hasMap && defines.ANISOTROPIC_LEGACY ? mul([x, y], turn) : turned);
        }
        return () => {
            if (hasMap) edit.write("anisotropyMapData", [1, defines.ANISOTROPIC_LEGACY ? 1 : 0.5, 1]);
            edit.replace(
                FRAGMENT.anisotropyArgument,
                edit.text([...sockets.anisotropyDirection, ...sockets.anisotropy]),
            );
            if (usesHostFrame(parts, defines)) return;
            edit.replace(
                FRAGMENT.anisotropyFrame,
                `${edit.isWgsl ? "mat3x3f" : "mat3"}(${frame.map((axis) => edit.text(axis)).join(", ")})`,
            );
        };
    },
};

const clearCoat: Exchange = {
    sockets: CLEAR_COAT_SOCKETS,
    giveOwnValues(context) {
        const { edit, sockets, parts, start } = context;
        const {
            CLEARCOAT_TEXTURE: hasMap,
            CLEARCOAT_BUMP: hasBump,
            CLEARCOAT_USE_ROUGHNESS_FROM_MAINTEXTURE: isRoughnessInMap,
        } = edit.defines;
        const hasRoughnessMap = edit.defines.CLEARCOAT_TEXTURE_ROUGHNESS && !isRoughnessInMap;
        const texelOf = (place: (typeof FRAGMENT)["clearCoatMap"], name: string, width: number): Vec => (
            edit.bringForward(place),
            edit.read(name, width)
        );
        if (edit.defines.SURFACE_OWN_CLEAR_COAT) {
            const [strength, roughness] = edit.uniform("vClearCoatParams", 2);
            const texel = hasMap ? texelOf(FRAGMENT.clearCoatMap, "clearCoatMapData", 2) : [1, 1];
            const ofRoughnessMap = hasRoughnessMap
                ? texelOf(FRAGMENT.clearCoatRoughnessMap, "clearCoatMapRoughnessData", 4)[1]
                : 1;
            start("clearCoat", [mul(strength, texel[0])]);
            start("clearCoatRoughness", [mul(roughness, isRoughnessInMap ? texel[1] : 1, ofRoughnessMap)]);
        }
        if (hasBump) {
            const level = edit.uniform("vClearCoatBumpInfos", 2)[1];
            const normal = unpackNormal(xyz(texelOf(FRAGMENT.clearCoatNormalMap, "clearCoatBumpMapData", 4)));
            start("clearCoatNormal", packed(normalize(mul(normal, [level, level, 1]))));
        }
        const [side] = edit.keep([sideForGraph(context)]);
        return () => {
            if (hasMap) edit.write("clearCoatMapData", [1, 1]);
            if (hasRoughnessMap) edit.write("clearCoatMapRoughnessData", [1, 1, 1, 1]);
            edit.replace(FRAGMENT.clearCoatArguments, edit.text([...sockets.clearCoat, ...sockets.clearCoatRoughness]));
            if (!parts.changed.has("clearCoatNormal")) return;
            if (hasBump) edit.write("clearCoatBumpMapData", [...sockets.clearCoatNormal, 1]);
            if (hasBump) edit.replace(FRAGMENT.clearCoatNormalLevel, edit.text([0, 1]));
            else
                edit.replace(
                    FRAGMENT.clearCoatNormal,
                    `${edit.text(sockets.clearCoatWorldNormal)} * ${edit.text([side])}`,
                );
        };
    },
};

export const UNLIT_EXCHANGES = [alphaExchange, unlitAlbedo, occlusion, emission];
export const LIT_EXCHANGES = [alphaExchange, normalExchange, reflectivity, occlusion, emission, anisotropy, clearCoat];
