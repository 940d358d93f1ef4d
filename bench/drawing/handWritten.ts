/** Hand-written shaders. Each is written once, in the part of GLSL that becomes WGSL by renaming. */
import * as B from "@babylonjs/core";
import { babylon } from "./babylon.js";

export interface Shader {
    /** Arrays of vec4. */
    uniforms?: Record<string, number[]>;
    textures?: Record<string, B.BaseTexture>;
    /** Each varying's type. */
    varyings: Record<string, string>;
    functions?: string;
    /** Sets the varyings, and may change `moved`, the position. */
    vertex: string;
    /** Declares `vec4 result`. */
    fragment: string;
}

const ATTRIBUTES = { position: "vec3", normal: "vec3", tangent: "vec4", uv: "vec2", color: "vec4" };
const MATRICES = ["world", "viewProjection"];
const TO_CLIP = "viewProjection * (world * vec4(moved, 1.0))";

const each = <T>(record: Record<string, T>, line: (name: string, value: T) => string) =>
    Object.entries(record)
        .map(([name, value]) => line(name, value))
        .join("\n");

const mentioned = <T>(record: Record<string, T>, code: string) =>
    Object.fromEntries(Object.entries(record).filter(([name]) => RegExp(`\\b${name}\\b`).test(code)));

function glsl(
    { uniforms, textures, varyings, functions, vertex, fragment }: Shader,
    attributes: Record<string, string>,
) {
    const head = (body: string) => `precision highp float;
        #define select(no, yes, test) ((test) ? (yes) : (no))
        #define atan2 atan
        ${each(mentioned(uniforms, body), (name, values) => `uniform vec4 ${name}[${values.length / 4}];`)}
        ${each(mentioned(textures, body), (name) => `uniform sampler2D ${name};`)}
        ${each(varyings, (name, type) => `varying ${type} ${name};`)}
        ${functions}`;
    return {
        vertexSource: `${head(vertex)}
            ${each(attributes, (name, type) => `attribute ${type} ${name};`)}
            ${MATRICES.map((name) => `uniform mat4 ${name};`).join("\n")}
            void main() {\n${vertex}\ngl_Position = ${TO_CLIP};\n}`,
        fragmentSource: `${head(fragment)}\nvoid main() {\n${fragment}\ngl_FragColor = result;\n}`,
    };
}

function wgsl(
    { uniforms, textures, varyings, functions, vertex, fragment }: Shader,
    attributes: Record<string, string>,
) {
    const typeOf = (type: string) => (type === "float" ? "f32" : `${type}f`);
    const parameters = (list: string) => list.replace(/(\w+) (\w+)/g, (_, type, name) => `${name}: ${typeOf(type)}`);
    const renamed = (code: string) =>
        code
            .replace(
                /\b(float|vec\d) (\w+)\((.*?)\) \{/g,
                (_, type, name, list) => `fn ${name}(${parameters(list)}) -> ${typeOf(type)} {`,
            )
            .replace(/\b(float|vec\d) (\w+) =/g, (_, type, name) => `var ${name}: ${typeOf(type)} =`)
            .replace(
                /\btexture(Lod)?\((\w+),/g,
                (_, lod, name) => `textureSample${lod ? "Level" : ""}(${name}, ${name}Sampler,`,
            )
            .replace(RegExp(`\\b(${[...MATRICES, ...Object.keys(uniforms)].join("|")})\\b`, "g"), "uniforms.$1")
            .replace(/\bdFd([xy])/g, "dpd$1Fine")
            .replaceAll("inversesqrt", "inverseSqrt");
    const head = (
        body: string,
    ) => `${each(mentioned(uniforms, body), (name, values) => `uniform ${name}: array<vec4f, ${values.length / 4}>;`)}
        ${each(mentioned(textures, body), (name) => `var ${name}Sampler: sampler;\nvar ${name}: texture_2d<f32>;`)}
        ${each(varyings, (name, type) => `varying ${name}: ${typeOf(type)};`)}
        ${renamed(functions)}`;
    return {
        vertexSource: `${head(vertex)}
            ${each(attributes, (name, type) => `attribute ${name}: ${typeOf(type)};`)}
            ${MATRICES.map((name) => `uniform ${name}: mat4x4f;`).join("\n")}
            @vertex fn main(input: VertexInputs) -> FragmentInputs {
                ${each(attributes, (name) => `let ${name} = vertexInputs.${name};`)}
                ${each(varyings, (name, type) => `var ${name}: ${typeOf(type)};`)}
                ${renamed(`${vertex}\nvertexOutputs.position = ${TO_CLIP};`)}
                ${each(varyings, (name) => `vertexOutputs.${name} = ${name};`)}
            }`,
        fragmentSource: `#define DISABLE_UNIFORMITY_ANALYSIS
            ${head(fragment)}
            @fragment fn main(input: FragmentInputs) -> FragmentOutputs {
                ${each(varyings, (name) => `let ${name} = fragmentInputs.${name};`)}
                ${renamed(fragment)}
                fragmentOutputs.color = result;
            }`,
    };
}

export const handWritten = (given: Shader) =>
    babylon((scene) => {
        const shader = {
            uniforms: {},
            textures: {},
            functions: "",
            ...given,
            vertex: `vec3 moved = position;\n${given.vertex}`,
        };
        const attributes = mentioned(ATTRIBUTES, shader.vertex);
        const { isWebGPU } = scene.getEngine();
        const material = new B.ShaderMaterial("hand-written", scene, (isWebGPU ? wgsl : glsl)(shader, attributes), {
            // Babylon adds the colour by itself.
            attributes: Object.keys(attributes).filter((name) => name !== "color"),
            uniforms: [...MATRICES],
            shaderLanguage: Number(isWebGPU),
        });
        for (const [name, values] of Object.entries(shader.uniforms)) material.setArray4(name, values);
        for (const [name, texture] of Object.entries(shader.textures)) material.setTexture(name, texture);
        return Object.assign(material, { backFaceCulling: false });
    });

/** Statements for each index, unrolled. */
export const unrolled = (count: number, code: (i: number) => string) =>
    Array.from({ length: count }, (_, i) => code(i)).join("\n");
