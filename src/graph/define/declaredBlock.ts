import { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import { withPlainComment, withRegisteredClass } from "../../babylon/nodeMaterial.js";
import { type Float, type Vec } from "../../shader/maths.js";
import type { Printer } from "../../shader/printer.js";
import {
    type Block,
    type BuildState,
    type NodeMaterial,
    type Port,
    type Scene,
    Target,
    widthOf,
} from "../../babylon/types.js";
import type { Declaration } from "./declaration.js";
import { describe } from "../query/links.js";
import { checkFeed, pointFor, typeOf } from "./points.js";
import type { PortDeclaration } from "./ports.js";
import { type SavedBlock, load, save, settingsCode } from "./saving.js";
import { Stage } from "../emit/stage.js";

/** Gives the value that arrives at a wired input. */
export type ReadInput = (input: Port) => Vec;

/**
 * Runs part of a block's build, and turns what it throws into a build error. A throw would leave the material stuck.
 */
export function reportingFaults(block: Block, state: BuildState, work: () => void): void {
    try {
        work();
    } catch (fault) {
        state.sharedData.raiseBuildError(`${describe(block)}: ${(fault as Error).message}`);
    }
}

/** Declares Babylon's variable for each output that has a reader. */
export function printOutputs(block: Block, printer: Printer, valueOf: (output: Port) => Vec): void {
    const wired = block.outputs.filter((output) => output.hasEndpoints && widthOf(output.type));
    const texts = printer.scalars(wired.flatMap(valueOf));
    for (const output of wired) {
        const width = widthOf(output.type);
        printer.declare(width, printer.construct(texts.splice(0, width)), output.associatedVariableName);
    }
}

/** A Babylon block that does what a declaration says. `defineBlock` makes its subclasses. */
export abstract class DeclaredBlock extends NodeMaterialBlock {
    /** @internal */
    readonly settingValues: Record<string, unknown> = {};
    /** An input connects itself once, so that a wire pulled out in the editor stays out. */
    private readonly offered = new Set<Port>();
    private hidesInputsOnce = false;

    constructor(
        name: string,
        readonly declaration: Declaration,
    ) {
        super(name, { vertex: Target.Vertex, fragment: Target.Fragment }[declaration.runs!] ?? Target.Neutral);
        for (const key of Object.keys(declaration.inputs)) this.addInput(key);
        for (const [key, port] of Object.entries(declaration.outputs))
            this.registerOutput(key, typeOf(port), undefined, pointFor(key, this, port, true));
        for (const [key, setting] of Object.entries(declaration.settings ?? {}))
            this.settingValues[key] = setting.initial();
    }

    protected addInput(key: string): Port {
        const port = this.declaration.inputs[key];
        const point = pointFor(key, this, port);
        this.registerInput(key, typeOf(port), !!port.isOptional, undefined, point);
        return point;
    }

    /**
     * Babylon restores saved links starting only from blocks with no inputs, so a block with nothing wired in would
     * lose its outgoing ones. Such a block has none the first time that it is asked after loading.
     */
    override get inputs(): Port[] {
        const hides = this.hidesInputsOnce;
        this.hidesInputsOnce = false;
        return hides ? [] : this._inputs;
    }

    /** Names never reach a shader's code, so none is reserved. */
    override validateBlockName(): boolean {
        return true;
    }

    override autoConfigure(material: NodeMaterial, mayUse: (block: Block) => boolean = () => true): void {
        for (const input of this._inputs) {
            const { findSource, isNeeded } = this.declaration.inputs[input.name];
            if (!findSource || isNeeded?.(this) === false || this.offered.has(input)) continue;
            this.offered.add(input);
            if (!input.isConnected) findSource(this, material, mayUse).connectTo(input, true);
        }
    }

    /** Babylon configures blocks in a material's first build only, and a block may join later. */
    override initialize(state: BuildState): void {
        this.autoConfigure(state.sharedData.nodeMaterial);
    }

    override build(state: BuildState, activeBlocks: Block[]): boolean {
        const from = state.compilationString.length;
        const wasBuilt = super.build(state, activeBlocks);
        if (!wasBuilt && state.sharedData.emitComments && /[^\w .-]/.test(this.name)) {
            const code = state.compilationString;
            state.compilationString = code.slice(0, from) + withPlainComment(code.slice(from), this.name);
        }
        return wasBuilt;
    }

    /** @internal The block's maths, on the inputs that `read` gives. */
    evaluate(stage: Stage, read: ReadInput): Record<string, unknown> {
        const { declaration, settingValues } = this;
        stage.build.once(this, () => {
            for (const [key, setting] of Object.entries(declaration.settings ?? {})) {
                stage.build.dependOn(() => (setting.shape ? setting.shape(settingValues[key]) : settingValues[key]));
            }
            declaration.onBuild?.(stage.build, this);
        });
        const inputs = this._inputs.map((input) => [input.name, this.receive(input, stage, read)] as const);
        return declaration.maths(Object.fromEntries(inputs), this, stage);
    }

    /** @internal An output's value among `evaluate`'s results, at the width that its readers take. */
    valueAt(output: Port, results: Record<string, unknown>): Vec {
        const { width, w } = this.declaration.outputs[output.name];
        const value = [(results[output.name] ?? []) as Vec].flat();
        if (value.length < width || (value.length > width && w === undefined))
            throw new Error(`the output "${output.name}" has ${value.length} numbers, not ${width}.`);
        return [...value, w ?? 0].slice(0, widthOf(output.type));
    }

    protected override _buildBlock(state: BuildState): void {
        // Babylon reports a missing input itself. A part is evaluated by the block that reads it.
        if (this._inputs.some((input) => !input.isOptional && !input.isConnected) || !widthOf(this._outputs[0].type))
            return;
        const stage = Stage.of(state);
        stage.build.printing = this.name;
        reportingFaults(this, state, () => this.emit(stage));
    }

    protected emit(stage: Stage, printer: Printer = stage.printer()): void {
        const results = this.evaluate(stage, (input) => stage.read(input));
        printOutputs(this, printer, (output) => this.valueAt(output, results));
    }

    private receive(input: Port, stage: Stage, read: ReadInput): unknown {
        const port: PortDeclaration = this.declaration.inputs[input.name];
        const feed = input.connectedPoint;
        const whole = feed && port.receive?.(feed, stage, read);
        if (whole) return whole;
        if (feed) checkFeed(input, feed, port);
        const value = feed ? read(input) : port.default;
        if (!value && port.isNeeded?.(this)) throw new Error(`the input "${input.name}" is not connected.`);
        if (!value || port.width === 1) return value?.[0];
        return value.length === 1 ? Array<Float>(port.width).fill(value[0]) : [...value, 1].slice(0, port.width);
    }

    override serialize(): SavedBlock {
        return save(this, super.serialize() as SavedBlock);
    }

    override _deserialize(saved: SavedBlock, scene: Scene, rootUrl: string): void {
        super._deserialize(saved, scene, rootUrl);
        load(this, saved);
        this.hidesInputsOnce = !saved.inputs?.some((input) => input.targetBlockId !== undefined);
    }

    /** It needs no registered class, and so works from the pure entry too. */
    override clone(scene: Scene, rootUrl: string = ""): this {
        const copy = new (this.constructor as new (name: string) => this)(this.name);
        copy._deserialize({ ...this.serialize(), widths: {} }, scene, rootUrl);
        copy.hidesInputsOnce = false;
        return copy;
    }

    /** Babylon pastes the name and the comments into code as they are, so it is shown plain ones. */
    override _dumpCode(uniqueNames: string[], alreadyDumped: Block[]): string {
        const { name, comments } = this;
        this.name = this.getClassName().replace(/^./, (initial) => initial.toLowerCase());
        this.comments = "";
        const code = super._dumpCode(uniqueNames, alreadyDumped);
        Object.assign(this, { name, comments });
        return withRegisteredClass(code, this.getClassName()) + settingsCode(this, this._codeVariableName);
    }
}
