/** The places in a surface's shading that a graph can change, as ports. */
import { color3, float, type PortDeclaration, vec2 } from "../../graph/define/ports.js";
import { FLAT_TEXEL } from "../normals/normalMaps.js";

export const PIXEL_SOCKETS = {
    albedo: color3("The colour, linear.", [1, 1, 1]),
    normal: color3("A tangent-space normal map, packed.", FLAT_TEXEL),
    roughness: float("From 0, a mirror, to 1.", 1),
    metallic: float("0 for a non-metal, and 1 for a metal.", 0),
    specular: float("A factor on a non-metal's reflections.", 1),
    ambientOcclusion: float("1 in the open.", 1),
    emissive: color3("Light given off, linear.", [0, 0, 0]),
    alpha: float("Used where the material tests or blends it.", 1),
    anisotropy: float("Its strength, as glTF has it.", 0),
    anisotropyDirection: vec2("In the tangent frame.", [1, 0]),
    clearCoat: float("Its strength.", 0),
    clearCoatRoughness: float("Its roughness.", 0),
    clearCoatNormal: color3("Its normal map, packed.", FLAT_TEXEL),
};

export type PixelSocket = keyof typeof PIXEL_SOCKETS;
export const PIXEL_SOCKET_NAMES = /* @__PURE__ */ Object.keys(PIXEL_SOCKETS) as PixelSocket[];

/** "albedo" as "ownAlbedo". */
export function prefixed<Prefix extends string, Name extends string>(
    prefix: Prefix,
    name: Name,
): `${Prefix}${Capitalize<Name>}` {
    return `${prefix}${name[0].toUpperCase()}${name.slice(1)}` as never;
}

type Prefixed<Prefix extends string, P> = { [K in keyof P & string as `${Prefix}${Capitalize<K>}`]: P[K] };

/** The same ports or values under prefixed names, each changed by `map`. */
export function withPrefix<Prefix extends string, P extends object>(
    prefix: Prefix,
    record: P,
    map = (value: unknown, _name: string): unknown => value,
): Prefixed<Prefix, P> {
    return Object.fromEntries(
        Object.entries(record).map(([name, value]) => [prefixed(prefix, name), map(value, name)]),
    ) as never;
}

/** An output for each input, which hands it on to the plumbing. */
export function relaysOf<P extends Record<string, PortDeclaration>>(inputs: P): Prefixed<"out", P> {
    return withPrefix("out", inputs, (port, relays) => ({
        ...(port as PortDeclaration),
        doc: "For the plumbing.",
        relays,
    }));
}
