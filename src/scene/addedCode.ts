import { Matrix } from "@babylonjs/core/Maths/math.vector.pure.js";
import { MATRIX_NAMES } from "../babylon/renderers.js";
import { extended, type ShaderPair } from "../babylon/shaderSource.js";
import { colorVariable } from "../babylon/stockText.js";
import { type AbstractMesh, type Defines, type Effect, type Port, widthOf } from "../babylon/types.js";
import type { Build } from "../graph/emit/build.js";
import { blocksOf } from "../graph/query/links.js";
import { finalPosition, isInWorldSpace, poseBlock } from "../graph/query/space.js";
import { div, normalize, type Vec, xyz } from "../shader/maths.js";
import { axesOf, transform, transformNormal } from "../shader/matrix.js";
import { components, Node } from "../shader/node.js";
import { Printer } from "../shader/printer.js";

export type Binder = (effect: Effect, mesh: AbstractMesh) => void;

/** Text for one shader: what goes before its entry point, and what ends it. */
export class Addition {
    declarations = "";
    statements = "";
    readonly printer: Printer;

    constructor(build: Build, freshName: () => string) {
        this.printer = new Printer({ language: build.language, freshName, write: (code) => (this.statements += code) });
    }

    declare(text: string): void {
        if (!this.declarations.includes(text)) this.declarations += text;
    }

    assign(name: string, values: Vec): void {
        this.printer.line(`${name} = ${this.printer.vector(values)};`);
    }
}

/** A variable that the shader already has. */
export const existing = (name: string, width: number): Vec => components(new Node({ print: () => name }), width);

/** The variable of a port: an output's where it is written, or an input's where it is read. */
export const variableOf = (port: Port): Vec =>
    existing(port.associatedVariableName, widthOf((port.connectedPoint ?? port).type));

const toWorld = new Matrix();

/**
 * Code added to the end of a material's shaders for one set of defines. The vertices and the discards are the
 * material's own, and the compiler drops whatever a new output leaves unread.
 */
export class AddedCode {
    readonly vertex: Addition;
    readonly fragment: Addition;
    readonly isWgsl: boolean;
    /** They run for each mesh that is drawn with this code. */
    readonly binders: Binder[] = [];
    /** What the shader outputs in place of the graph's colour, if anything. */
    newColor?: Vec;
    private readonly uniformNames = new Set<string>();
    private names = 0;

    /** `source` is the material's own text, which may be edited too. */
    constructor(
        readonly build: Build,
        readonly defines: Defines,
        readonly source: ShaderPair,
    ) {
        // Equal graphs get equal text, and so share a program.
        const freshName = (): string => `s${this.names++}e`;
        this.vertex = new Addition(build, freshName);
        this.fragment = new Addition(build, freshName);
        this.isWgsl = build.language === "wgsl";
    }

    get clipName(): string {
        return this.isWgsl ? "vertexOutputs.position" : "gl_Position";
    }

    get clip(): Vec {
        return existing(this.clipName, 4);
    }

    get color(): Vec {
        return this.newColor ?? existing(colorVariable(this.source.fragment, this.isWgsl), 4);
    }

    get fragmentDepth(): Vec {
        return existing(this.isWgsl ? "fragmentInputs.position.z" : "gl_FragCoord.z", 1);
    }

    /** In the vertex shader. Where the graph has none to hand, it is taken back from the clip position. */
    worldPosition(): Vec {
        const { material, scene } = this.build;
        const position = finalPosition(material);
        if (position && isInWorldSpace(position)) return xyz(variableOf(position));
        const matrix = this.uniform(this.vertex, "surfaceToWorld", 16, (effect) => {
            const { x, y, z } = scene.floatingOriginOffset;
            const fromOrigin = Matrix.TranslationToRef(x, y, z, toWorld).multiplyToRef(
                scene.getTransformMatrix(),
                toWorld,
            );
            effect.setMatrix("surfaceToWorld", fromOrigin.invertToRef(toWorld));
        });
        const world = transform(matrix, this.clip);
        return div(xyz(world), world[3]);
    }

    /** The mesh's matrix in the vertex shader, with its bones and instances where the graph has those. */
    pose(): Vec {
        const pose = poseBlock(blocksOf(this.build.material));
        return pose ? variableOf(pose.outputs[0]) : this.meshMatrix();
    }

    meshMatrix(): Vec {
        return this.uniform(this.vertex, MATRIX_NAMES.world, 16, (effect, mesh) =>
            effect.setMatrix(MATRIX_NAMES.world, mesh.getWorldMatrix()),
        );
    }

    view(into: Addition): Vec {
        return this.uniform(into, MATRIX_NAMES.view, 16, (effect) =>
            effect.setMatrix(MATRIX_NAMES.view, this.build.scene.getViewMatrix()),
        );
    }

    viewProjection(): Vec {
        const name = MATRIX_NAMES.viewProjection;
        return this.uniform(this.vertex, name, 16, (effect) =>
            effect.setMatrix(name, this.build.scene.getTransformMatrix()),
        );
    }

    /** The mesh's own normal: a rebuilt one is not worked out in other passes. */
    restWorldNormal(): Vec {
        return normalize(transformNormal(axesOf(this.pose()), this.attribute("normal", 3)));
    }

    /** A uniform that is already declared. */
    included(name: string, width: number): Vec {
        return existing(this.isWgsl ? `uniforms.${name}` : name, width);
    }

    /** With no `bind`, it is for Babylon to set. */
    uniform(into: Addition, name: string, width: number, bind?: Binder): Vec {
        into.declare(this.declaration("uniform", name, width));
        if (bind && !this.uniformNames.has(name)) this.binders.push(bind);
        this.uniformNames.add(name);
        return this.included(name, width);
    }

    /** Declares a texture for the fragment shader. */
    texture(name: string, isCube: boolean, bind: Binder): void {
        const [glsl, wgsl] = isCube ? ["samplerCube", "texture_cube"] : ["sampler2D", "texture_2d"];
        this.fragment.declare(
            this.isWgsl ? `var ${name}Sampler: sampler;\nvar ${name}: ${wgsl}<f32>;\n` : `uniform ${glsl} ${name};\n`,
        );
        this.binders.push(bind);
    }

    /** The mesh must have it. */
    attribute(name: string, width: number): Vec {
        const declaration = this.declaration("attribute", name, width);
        if (!this.source.vertex.includes(declaration)) this.vertex.declare(declaration);
        return existing(this.isWgsl ? `vertexInputs.${name}` : name, width);
    }

    toFragment(values: Vec): Vec {
        const name = this.vertex.printer.freshName();
        for (const addition of [this.vertex, this.fragment])
            addition.declare(this.declaration("varying", name, values.length));
        this.vertex.assign(this.isWgsl ? `vertexOutputs.${name}` : name, values);
        return existing(this.isWgsl ? `fragmentInputs.${name}` : name, values.length);
    }

    /** Writes one target of a prepass. */
    writeTarget(index: number, values: Vec): void {
        const { printer } = this.fragment;
        const text = printer.vector(values);
        printer.line(
            this.isWgsl
                ? `fragmentOutputs.fragData${index} = ${text};`
                : `WRITE_GEOMETRY_FRAGMENT_OUTPUT(${index}, ${text});`,
        );
    }

    /** The whole of both shaders. */
    finish(): ShaderPair {
        const { newColor, defines } = this;
        if (newColor && !defines.PREPASS)
            this.fragment.assign(this.isWgsl ? "fragmentOutputs.color" : "gl_FragColor", newColor);
        if (newColor && defines.PREPASS && defines.PREPASS_COLOR)
            this.writeTarget(defines.PREPASS_COLOR_INDEX, newColor);
        const [vertex, fragment] = (["vertex", "fragment"] as const).map((stage) =>
            extended(this.source[stage], {
                declared: this[stage].declarations,
                last: `{\n${this[stage].statements}}\n`,
            }),
        );
        return { vertex, fragment };
    }

    private declaration(keyword: string, name: string, width: number): string {
        const type = this.vertex.printer.type(width);
        return this.isWgsl ? `${keyword} ${name}: ${type};\n` : `${keyword} ${type} ${name};\n`;
    }
}
