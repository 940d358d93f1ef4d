import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import type { Image } from "../../graph/emit/image.js";
import { image } from "../../graph/define/objectPorts.js";
import { color3, color4, float, vec2 } from "../../graph/define/ports.js";
import { choice } from "../../graph/define/settings.js";
import { type Vec, xyz } from "../../shader/maths.js";
import { decodeNormal, formatSettings, type NormalMapFormat, packNormal } from "./normalMaps.js";

export enum MapContent {
    /** Numbers, as they are stored. */
    Data,
    /** A colour, given in linear space. */
    Color,
    /** A normal map, given green-up and turned to match the mesh's tangent frame. */
    Normal,
}

function asContent(texel: Vec, source: Image, content: MapContent, format: NormalMapFormat): Vec {
    if (content === MapContent.Color) return source.toLinear(xyz(texel));
    if (content === MapContent.Normal) return packNormal(source.upright(decodeNormal(texel, format)));
    return format.flipGreen || format.deriveZ ? packNormal(decodeNormal(texel, format)) : xyz(texel);
}

export class SampleMapBlock extends defineBlock({
    name: "SampleMapBlock",
    summary:
        "Reads a texture as what it holds, with its scale, offset and rotation, in either shader. It ignores the texture's level.",
    inputs: {
        source: image("The texture."),
        uv: fromMesh("uv", vec2("Where to read.")),
        slice: float("Which image of a texture array.", 0),
    },
    outputs: {
        rgba: color4("The texel."),
        rgb: color3("Its colour."),
        r: float("Red."),
        g: float("Green."),
        b: float("Blue."),
        a: float("Alpha."),
        placedUV: vec2("The uv after the texture's own scale, offset and rotation."),
    },
    settings: {
        content: choice("What the texture holds.", "MapContent", MapContent, MapContent.Data),
        ...formatSettings(),
    },
    maths({ source, uv, slice }, block) {
        const texel = source.sample(source.place(uv), slice);
        const rgb = asContent(texel, source, block.content, block);
        return {
            rgba: [...rgb, texel[3]],
            rgb,
            r: rgb[0],
            g: rgb[1],
            b: rgb[2],
            a: texel[3],
            placedUV: source.place(uv),
        };
    },
}) {}
