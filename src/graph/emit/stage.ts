import type { Vec } from "../../shader/maths.js";
import { components, Node, type Range } from "../../shader/node.js";
import { Printer } from "../../shader/printer.js";
import { type BuildState, type Port, widthOf } from "../../babylon/types.js";
import { Build } from "./build.js";

/** The vertex or the fragment shader of one build: where a block's code goes. */
export class Stage {
    readonly isFragment: boolean;
    /** How far to step each texture coordinate to see what the mesh sees. The surface sets it, per vertex. */
    meshStep?: (uv: Vec) => Vec;

    /** Each brings the ranges of some of our `uniforms` up to date, between binds. */
    readonly refreshers: (() => void)[] = [];

    static of(state: BuildState): Stage {
        const build = Build.of(state);
        return build.once(state, () => new Stage(build, state));
    }

    private constructor(
        readonly build: Build,
        readonly state: BuildState,
    ) {
        this.isFragment = state === build.fragment;
        if (this.isFragment && build.language === "glsl")
            state._emitExtension("derivatives", "#extension GL_OES_standard_derivatives : enable");
    }

    get vertex(): Stage {
        return Stage.of(this.build.vertex);
    }

    printer(): Printer {
        const { build, state } = this;
        return new Printer({
            language: build.language,
            freshName: () => build.freshName(),
            write: (code) => (state.compilationString += code),
        });
    }

    /** A value that is declared when it is first printed, so that what a shader does not use costs nothing. */
    lazy(width: number, declare: () => string, rangeOf?: (index: number) => Range): Node[] {
        let text: string | undefined;
        return components(new Node({ print: () => (text ??= declare()) }), width, rangeOf);
    }

    /** What Babylon's variable for a port holds. */
    read(port: Port, rangeOf?: (index: number) => Range): Node[] {
        const { type, ownerBlock } = port.connectedPoint ?? port;
        const width = widthOf(type);
        if (!(ownerBlock as { isUniform?: boolean }).isUniform)
            return this.lazy(width, () => port.associatedVariableName, rangeOf);
        // A uniform is read once and whole, as Babylon's blocks read it, so that a compiler sees one load and not one
        // for each use.
        return components(
            new Node({ print: (printer) => printer.declare(width, port.associatedVariableName) }),
            width,
            rangeOf,
        );
    }
}
