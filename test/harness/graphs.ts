/** Short ways to write stock graphs in tests. */
import * as B from "@babylonjs/core";
import { expect } from "chai";
import { attribute, formula, systemValue, uniform, wire } from "../../src/index.js";
import * as maths from "../../src/shader.js";
import { render, UNDRAWN } from "./render.js";
import { DRIVER } from "./run.js";

export { attribute, wire };

export const system = (name) => systemValue(B.NodeMaterialSystemValues[name]);
export const value = (v, name = "value") =>
    v.ownerBlock ? v : uniform(name, Array.isArray(v) ? new B[`Vector${v.length}`](...v) : v);

/** A stock block with its inputs wired in order, or by name, and its settings. */
export function block(className, inputs, settings = {}) {
    const made = Object.assign(new B[`${className}Block`](className), settings);
    if (Array.isArray(inputs))
        inputs.forEach((input, i) => input !== undefined && value(input).connectTo(made.inputs[i]));
    else for (const [name, input] of Object.entries(inputs)) value(input).connectTo(made[name]);
    return made;
}

export const op = (className, inputs, settings) => block(className, inputs, settings).outputs[0];
export const add = (...terms) => terms.reduce((a, b) => op("Add", [a, b]));
export const sub = (a, b) => op("Subtract", [a, b]);
export const mul = (...factors) => factors.reduce((a, b) => op("Multiply", [a, b]));
export const fn = (name, x) => op("Trigonometry", [x], { operation: B.TrigonometryBlockOperations[name] });
export const sin = (x) => fn("Sin", x);
export const cos = (x) => fn("Cos", x);
export const vec3 = (x, y, z) => block("VectorMerger", { x, y, z }).xyzOut;
export const transform = (vector, matrix) => block("Transform", [vector, matrix]).output;
export const direction = (vector, matrix) => block("Transform", [vector, matrix], { complementW: 0 }).output;

const T = B.NodeMaterialBlockConnectionPointTypes;
const widthOf = (port) => ({ [T.Float]: 1, [T.Vector2]: 2, [T.Vector3]: 3, [T.Color3]: 3 })[port.type] ?? 4;

export const split = (v) => block("VectorSplitter", { [["xyIn", "xyzIn", "xyzw"][widthOf(v) - 2]]: v });

/** Any value as four components, padded with zeros. */
export const padded = (port) =>
    block("VectorMerger", { [["x", "xyIn", "xyzIn", "xyzwIn"][widthOf(port) - 1]]: port }).xyzw;

export function emptyMaterial(scene, name = "test") {
    return Object.assign(new B.NodeMaterial(name, scene, { shaderLanguage: Number(scene.getEngine().isWebGPU) }), {
        ignoreAlpha: true,
        backFaceCulling: false,
    });
}

/** For a reference of stock blocks alone, whose textures Mesa would read at 16 bits. */
export function preciseMaterial(scene) {
    const material = emptyMaterial(scene);
    material.onBuildObservable.add(({ _fragmentCompilationState: state }) => {
        if (!scene.getEngine().isWebGPU)
            state.compilationString =
                state._builtCompilationString = `precision highp sampler2D;\n${state.compilationString}`;
    });
    return material;
}

export const toClip = (worldPosition) => transform(worldPosition, system("ViewProjection"));

/** A built material that writes a value as it is. */
export function showing(
    scene,
    port,
    clip = toClip(transform(attribute("position"), system("World"))),
    material = emptyMaterial(scene),
) {
    material.addOutputNode(block("VertexOutput", [clip]));
    material.addOutputNode(block("FragmentOutput", { rgba: padded(port) }));
    material.build();
    return material;
}

/** Two triangles that fill the view, with the uvs, normals and tangents of a plane that faces -z. */
export function screenQuad(scene) {
    const quad = B.MeshBuilder.CreatePlane("quad", { size: 2 }, scene);
    quad.setVerticesData("tangent", Array(4).fill([1, 0, 0, -1]).flat());
    quad.alwaysSelectAsActiveMesh = true;
    return quad;
}

export const screenClip = () => block("VectorMerger", { xyIn: split(attribute("position")).xyOut, z: 0.5, w: 1 }).xyzw;

export function floatTexture(scene, width, height, texelAt, sampling = B.Texture.NEAREST_SAMPLINGMODE) {
    const data = new Float32Array(4 * width * height);
    for (let i = 0; i < width * height; i++) data.set([texelAt(i % width, Math.floor(i / width))].flat(), 4 * i);
    return Object.assign(
        B.RawTexture.CreateRGBATexture(
            data,
            width,
            height,
            scene,
            false,
            false,
            sampling,
            B.Constants.TEXTURETYPE_FLOAT,
        ),
        {
            gammaSpace: false,
        },
    );
}

/** An 8-bit texture with mipmaps, from a function of u and v that gives channels in 0..1. */
export function byteTexture(
    scene,
    size,
    texelAt,
    { mipmaps = true, gammaSpace = false, isFilteredExactly = false } = {},
) {
    const data = new Uint8Array(4 * size * size).fill(255);
    for (let i = 0; i < size * size; i++)
        data.set(
            texelAt(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size).map((channel) =>
                Math.round(255 * channel),
            ),
            4 * i,
        );
    // Mesa rounds what it filters from bytes, so there the same values go in floats.
    const asFloats = isFilteredExactly && DRIVER === "mesa";
    const texture = B.RawTexture.CreateRGBATexture(
        asFloats ? Float32Array.from(data, (byte) => byte / 255) : data,
        size,
        size,
        scene,
        mipmaps,
        false,
        mipmaps ? B.Texture.TRILINEAR_SAMPLINGMODE : B.Texture.BILINEAR_SAMPLINGMODE,
        asFloats ? B.Constants.TEXTURETYPE_FLOAT : B.Constants.TEXTURETYPE_UNSIGNED_BYTE,
    );
    return Object.assign(texture, {
        gammaSpace,
        wrapU: B.Texture.WRAP_ADDRESSMODE,
        wrapV: B.Texture.WRAP_ADDRESSMODE,
        anisotropicFilteringLevel: 1,
    });
}

export const imageOf = (texture) => Object.assign(new B.ImageSourceBlock("image"), { texture }).source;

export const sizeFor = (count) => [Math.min(count, 512), Math.ceil(count / 512)];

/** One port for each column of a table, which gives each pixel one row. */
export function columnsOf(scene, rows) {
    const [width, height] = sizeFor(rows.length);
    return rows[0].map((first, column) => {
        const reader = new B.TextureBlock("column", true);
        reader.texture = floatTexture(
            scene,
            width,
            height,
            (x, y) => rows[Math.min(y * width + x, rows.length - 1)][column],
        );
        attribute("uv").connectTo(reader.uv);
        return [reader.r, first.length === 2 ? split(reader.rgb).xyOut : reader.r, reader.rgb, reader.rgba][
            (first.length ?? 1) - 1
        ];
    });
}

/** The four floats that a material gives each of `count` pixels of a quad. */
export async function drawRows(scene, material, count) {
    const quad = Object.assign(screenQuad(scene), { material });
    const pixels = (await render(scene, ...sizeFor(count))).pixels.slice(0, count);
    quad.dispose();
    expect(
        pixels.every((pixel) => pixel[3] !== UNDRAWN),
        "the shader did not run",
    ).to.equal(true);
    return pixels;
}

/** Runs a graph on the GPU once for each row of inputs, and gives four floats for each. */
export function evaluate(scene, rows, graph) {
    return drawRows(scene, showing(scene, graph(...columnsOf(scene, rows)), screenClip()), rows.length);
}

/** The same material again, by way of its JSON. Textures made from raw data are not saved, so they are handed over. */
export function reloaded(material) {
    const saved = JSON.parse(JSON.stringify(material.serialize()));
    const copy = new B.NodeMaterial("copy", material.getScene(), { shaderLanguage: material.shaderLanguage });
    copy.parseSerializedObject(saved);
    saved.blocks.forEach(({ id }, i) => {
        const { texture } = material.attachedBlocks.find((original) => original.uniqueId === id) ?? {};
        if (texture && !copy.attachedBlocks[i].texture) copy.attachedBlocks[i].texture = texture;
    });
    copy.build();
    return copy;
}

/** Sockets that change nothing, in a way that cannot be told from the graph alone. */
export const timesOne = (...names) =>
    Object.fromEntries(
        names.map((name) => [name, formula((value, { uniform }) => maths.mul(value, uniform("one", 1)), name)]),
    );
