import { HostText, type Place } from "../../babylon/hostText.js";
import { existing } from "../../scene/addedCode.js";
import type { Vec } from "../../shader/maths.js";
import { Printer } from "../../shader/printer.js";

/** A host's defines, as they stood when its effect was asked for. */
export type HostDefines = Readonly<Record<string, unknown>>;

/** Writes statements, from expressions, into one of a host's shaders. */
export class HostEdit extends HostText {
    readonly printer: Printer;
    private statements = "";
    private globals = "";

    constructor(
        code: string,
        readonly defines: HostDefines,
        readonly isWgsl: boolean,
    ) {
        super(code);
        let names = 0;
        this.printer = new Printer({
            language: isWgsl ? "wgsl" : "glsl",
            freshName: () => `surface${names++}`,
            write: (text) => (this.statements += text),
        });
    }

    /** A variable of the host, or a member of one. */
    read(name: string, width: number): Vec {
        return existing(this.variable(name), width);
    }

    uniform(name: string, width: number): Vec {
        return this.read(this.isWgsl ? `uniforms.${name}` : name, width);
    }

    /** A copy of some values as they are now, which later assignments leave alone. */
    keep(values: Vec): Vec {
        return existing(this.printer.declare(values.length, this.text(values)), values.length);
    }

    text(values: Vec): string {
        return this.printer.inner().vector(values);
    }

    assign(name: string, values: Vec): void {
        this.printer.line(`${name} = ${this.text(values)};`);
    }

    /** Assigns to a variable of the host. */
    write(name: string, values: Vec): void {
        this.assign(this.variable(name), values);
    }

    /** Declares a variable that the host's functions and the graph's both see. */
    global(name: string, initial: Vec): Vec {
        const [type, text] = [this.printer.type(initial.length), this.text(initial)];
        this.globals += this.isWgsl ? `var<private> ${name}: ${type} = ${text};\n` : `${type} ${name} = ${text};\n`;
        return existing(name, initial.length);
    }

    /** Moves some of the host's own statements to here. */
    bringForward(place: Place): void {
        this.printer.line(this.replace(place, ""));
    }

    /** Puts what has been written since the last call after a place. */
    flushAfter(place: Place): void {
        this.insertAfter(place, this.statements);
        this.statements = "";
    }

    /** Gives the edited shader, with the globals and some functions declared after a place. */
    finish(definitions: Place, functions: string): string {
        this.insertAfter(definitions, this.globals + functions);
        return this.code;
    }
}
