/**
 * The places in PBRMaterial's and OpenPBRMaterial's shaders where a surface graph goes in. Each pattern fits both
 * languages.
 */
import { findText } from "./checked.js";

/** A pattern, and what to call it when a version of Babylon no longer has it. */
export type Place = readonly [pattern: RegExp, description: string];

const statement = (variable: string): RegExp => RegExp(`(?:vec\\d|var) ${variable}\\b[^;]*;`);

export const VERTEX = {
    definitions: [/^#define CUSTOM_VERTEX_DEFINITIONS$/m, "a plugin's vertex definitions"],
    /** Worked out before bones are applied, from a position that has not yet been moved. */
    rigidVelocity: [
        /^#if defined\(PREPASS\) && .*!defined\(BONES_VELOCITY_ENABLED\).*\n.*vCurrentPosition=.*\n#endif$/m,
        "a vertex's velocity",
    ],
    worldPosition: [/(?:vec4|var) worldPos\b[^;]*finalWorld[^;]*;/, "a vertex's world position"],
    afterWorldNormal: [/(?<=vNormalW=normalize\(normalWorld\*normalUpdated\);\n#endif)$/m, "a vertex's world normal"],
    end: [/^#define CUSTOM_VERTEX_MAIN_END$/m, "the end of the vertex shader"],
} satisfies Record<string, Place>;

export const FRAGMENT = {
    definitions: [/^#define CUSTOM_FRAGMENT_DEFINITIONS$/m, "a plugin's fragment definitions"],
    /** The normal is mapped, and not yet turned toward the viewer. */
    mappedNormal: [
        /^(?=#if defined\(FORCENORMALFORWARD\) && defined\(NORMAL\)\n(?:vec3|var) faceNormal)/m,
        "the mapped normal",
    ],
    afterAlpha: [/^#define CUSTOM_FRAGMENT_UPDATE_ALPHA$/m, "a plugin's alpha"],
    alphaTest: [
        /^#if !defined\(SS_LINKREFRACTIONTOTRANSPARENCY\) && !defined\(ALPHAFRESNEL\)\n#ifdef ALPHATEST\n[^]*?alpha=1\.0;(?:\n#endif){3}$/m,
        "the alpha test",
    ],
    unlit: [/(?:vec3|var) diffuseBase\b[^;]*\(1\.,1\.,1\.\);/, "unlit shading"],
    reflectivityCall: [/^reflectivityOut=reflectivityBlock\([^;]*;/m, "reflectivity"],
    afterReflectivity: [
        /^(?=#ifdef ALPHAFRESNEL\n#if defined\(ALPHATEST\) \|\| defined\(ALPHABLEND\)\n(?:var )?alphaFresnelOut)/m,
        "the end of reflectivity",
    ],
    metallicRoughness: [/^#define CUSTOM_FRAGMENT_UPDATE_METALLICROUGHNESS$/m, "a plugin's metallic and roughness"],
    emission: [/(?:vec3|var) finalEmissive\b[^]*?finalEmissive\*=(?:uniforms\.)?vLightingIntensity\.y;/, "emission"],
    /** With no occlusion map, whatever occlusion there is darkens direct light too. */
    occlusionOfLights: [
        /(?<=ambientOcclusionForDirectDiffuse(?:: vec3f)?=)aoOut\.ambientOcclusionColor(?=;)/,
        "the occlusion of lights",
    ],
    bumpForHorizon: [
        /(?<=#ifdef HORIZONOCCLUSION\n#ifdef |defined\(HORIZONOCCLUSION\) && defined\()BUMP/g,
        "horizon occlusion",
    ],
    anisotropyMap: [statement("anisotropyMapData(?=(?:: vec3f)?=)"), "the anisotropy map"],
    anisotropyArgument: [/(?<=anisotropicBlock\(\n)(?:uniforms\.)?vAnisotropy(?=,)/, "the anisotropy's strength"],
    anisotropyFrame: [/^TBN(?=,\nnormalW,)/m, "the anisotropy's frame"],
    clearCoatMap: [statement("clearCoatMapData(?=(?:: vec2f)?=)"), "the clear coat's map"],
    clearCoatRoughnessMap: [statement("clearCoatMapRoughnessData(?=(?:: vec4f)?=)"), "the clear coat's roughness map"],
    clearCoatNormalMap: [statement("clearCoatBumpMapData(?=(?:: vec4f)?=)"), "the clear coat's normal map"],
    clearCoatArguments: [/(?<=^,)(?:uniforms\.)?vClearCoatParams$/gm, "the clear coat's strength"],
    clearCoatNormalLevel: [/(?<=^,)(?:uniforms\.)?vClearCoatBumpInfos$/m, "the level of the clear coat's normal map"],
    clearCoatNormal: [
        /(?<=clearcoatBlock\(\n(?:fragmentInputs\.)?vPositionW\n,)geometricNormalW/,
        "the clear coat's normal",
    ],
} satisfies Record<string, Place>;

/** One of a stock material's shaders, with its includes in place and its conditionals still open. */
export class HostText {
    private readonly original: string;

    constructor(public code: string) {
        this.original = code;
    }

    find([pattern, description]: Place): string {
        return findText(this.code, pattern, description)[0];
    }

    /** Gives the text that stood there. */
    replace(place: Place, text: string): string {
        const found = this.find(place);
        this.code = this.code.replace(place[0], () => text);
        return found;
    }

    insertAfter(place: Place, text: string): void {
        this.replace(place, `${this.find(place)}\n${text}\n`);
    }

    /** Checks that the shader names a variable, which code of ours is about to read or write. */
    variable(name: string): string {
        const [last] = /\w+(?=(?:\[\d\])?$)/.exec(name)!;
        findText(this.original, RegExp(`\\b${last}\\b`), `the variable ${last}`);
        return name;
    }
}

/** A map with no transform reads the mesh's own uvs, under a name of its own that packing would miss. */
export function withoutUvAliases(code: string): string {
    return Array.from(code.matchAll(/^\s*#define (v\w+UV) (vMainUV\d)\s*$/gm)).reduce(
        (rest, [line, alias, varying]) => rest.replace(line, "").replace(RegExp(`\\b${alias}\\b`, "g"), varying),
        code,
    );
}
