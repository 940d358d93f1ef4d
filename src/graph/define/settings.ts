/** The words that a block's settings are declared in. */
import {
    type IEditablePropertyOption,
    PropertyTypeForEdition as Control,
} from "@babylonjs/core/Decorators/nodeDecorator.js";

export interface Setting<T = unknown> {
    readonly doc: string;
    /** For the reference. */
    readonly typeName: string;
    readonly shownDefault: string;
    initial(): T;
    /** Takes a value or its saved form (what `JSON.stringify` makes of it), and throws the cause if it is neither. */
    read(value: unknown): T;
    /** Whatever of the value shapes the shader: when this changes, the material builds again. All of it, by default. */
    shape?(value: T): unknown;
    /** Hands a clone's value whatever of the original's is not saved. */
    carry?(original: T, clone: T): void;
    /** The editor's control, and the numbers that stand for values in it. */
    readonly control?: {
        readonly type: Control;
        readonly options?: IEditablePropertyOption;
        readonly values?: readonly T[];
    };
}

export type Settings = Readonly<Record<string, Setting>>;
export type SettingValues<S extends Settings> = { -readonly [K in keyof S]: ReturnType<S[K]["initial"]> };

function refuse(value: unknown, expected: string): never {
    throw new TypeError(`expected ${expected}, not ${typeof value === "number" ? value : JSON.stringify(value)}`);
}

function oneOf<T>(doc: string, typeName: string, choices: readonly (readonly [string, T])[], initial: T): Setting<T> {
    const values = choices.map(([, value]) => value);
    const labels = choices.map(([label]) => label);
    return {
        doc,
        typeName,
        shownDefault: labels[values.indexOf(initial)],
        initial: () => initial,
        read: (value) => (values.includes(value as T) ? (value as T) : refuse(value, `one of ${labels.join(", ")}`)),
        control: { type: Control.List, options: { options: labels.map((label, value) => ({ label, value })) }, values },
    };
}

export function flag(doc: string, initial: boolean = false): Setting<boolean> {
    return {
        ...oneOf(
            doc,
            "boolean",
            [
                ["false", false],
                ["true", true],
            ],
            initial,
        ),
        control: { type: Control.Boolean },
    };
}

/** A flag that the block decides for itself while it is null. */
export function automaticFlag(doc: string): Setting<boolean | null> {
    return oneOf<boolean | null>(
        doc,
        "boolean | null",
        [
            ["automatic", null],
            ["false", false],
            ["true", true],
        ],
        null,
    );
}

/** A member of a numeric enum. */
export function choice<E extends Record<string, string | number>>(
    doc: string,
    typeName: string,
    members: E,
    initial: E[keyof E],
): Setting<E[keyof E]> {
    // A numeric enum also lists each name under its number.
    const choices = Object.entries(members).filter(([name]) => isNaN(+name));
    return oneOf(doc, typeName, choices as [string, E[keyof E]][], initial);
}

/** A number of 0 or more that the shader is not shaped by. */
export function amount(doc: string, initial: number): Setting<number> {
    return {
        doc,
        typeName: "number",
        shownDefault: String(initial),
        initial: () => initial,
        read: (value) =>
            typeof value === "number" && value >= 0 && value < Infinity
                ? value
                : refuse(value, "a finite number, 0 or more"),
        shape: () => undefined,
        control: { type: Control.Float },
    };
}
