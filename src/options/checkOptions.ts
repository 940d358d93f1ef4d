/** Checks options objects at the call, so that a slip is one clear error and not a wrong picture. */
import { nearestName } from "./nearestName.js";

/** What one option may hold. */
export interface Kind {
    /** Follows "expected" in an error. */
    readonly expected: string;
    accepts(value: unknown): boolean;
    /** Follows "must be" in the error for a number that is out of range. */
    readonly range?: string;
    readonly isRequired?: boolean;
    /** A sentence on how to mend a refused value, if there is one. */
    advice?(value: unknown): string | undefined;
    /** For an option that is itself an options object. */
    readonly fields?: Readonly<Record<string, Kind>>;
}

/** A kind for every option of a type, so that the compiler notices one that is left out. */
export type Schema<Options> = { readonly [Key in keyof Options]-?: Kind };

export interface Wording {
    /** Where the object lies in the call's arguments, such as "layer1". */
    readonly path?: string;
    /** What has these options, such as "a layer". */
    readonly owner?: string;
    /** Sentences for names that are no options here, but that people try. */
    readonly advice?: Readonly<Record<string, string>>;
}

/** Not a list, nor one of Babylon's objects, such as a texture or a colour. */
export const isOptionsObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === "object" &&
    !!value &&
    !Array.isArray(value) &&
    !("getClassName" in value) &&
    !(value instanceof Promise);

export function describeValue(value: unknown): string {
    if (typeof value === "string") return `the text ${JSON.stringify(value.slice(0, 60))}`;
    if (typeof value === "function") return value.name ? `the function ${value.name}` : "a function";
    if (typeof value !== "object" || !value) return String(value);
    if (Array.isArray(value))
        return value.length <= 4 && value.every((item) => typeof item === "number")
            ? `[${value.join(", ")}]`
            : "a list";
    const { getClassName, asArray } = value as { getClassName?: () => string; asArray?: () => number[] };
    if (!getClassName) return value instanceof Promise ? "a promise" : "an object";
    return asArray
        ? `${getClassName.call(value)}(${asArray.call(value).join(", ")})`
        : `an object of class ${getClassName.call(value)}`;
}

const joined = (...words: (string | undefined)[]): string => words.filter(Boolean).join(" ");

/** Checks one argument or option. `caller` is the public function, and `path` names the value. */
export function checkValue<Value>(caller: string, path: string, value: Value, kind: Kind): Value {
    if (kind.accepts(value))
        return kind.fields
            ? checkOptions(caller, value as Value & object, kind.fields as Schema<Value & object>, { path })
            : value;
    if (value === null && kind.expected.startsWith("a texture"))
        throw new TypeError(`${caller}: ${path}: the texture is missing (null).`);
    if (kind.range && Number.isFinite(value))
        throw new RangeError(`${caller}: ${path} must be ${kind.range}, not ${String(value)}.`);
    const message = joined(
        `${caller}: ${path}: expected ${kind.expected}, not ${describeValue(value)}.`,
        kind.advice?.(value),
    );
    throw typeof value === "number" ? new RangeError(message) : new TypeError(message);
}

/**
 * Throws on an unknown name, a missing required one or a value of the wrong kind. Gives a copy without the undefined
 * values.
 */
export function checkOptions<Options extends object>(
    caller: string,
    options: Options,
    schema: NoInfer<Schema<Options>>,
    wording: Wording = {},
): Options {
    const { path, owner = "it", advice = {} } = wording;
    const where = path ? `${caller}: ${path}` : caller;
    if (!isOptionsObject(options))
        throw new TypeError(`${where}: expected an object of options, not ${describeValue(options)}.`);

    const names = Object.keys(schema);
    const unknown = Object.keys(options).find((name) => options[name] !== undefined && !names.includes(name));
    if (unknown !== undefined) {
        const nearest = nearestName(unknown, names);
        const guess = nearest ? `Did you mean "${nearest}"?` : `There are: ${names.join(", ")}.`;
        throw new TypeError(
            `${where}: ${owner} has no option ${JSON.stringify(unknown)}. ${Object.hasOwn(advice, unknown) ? advice[unknown] : guess}`,
        );
    }
    const given = Object.entries<Kind>(schema).filter(([name, kind]) => options[name] !== undefined || kind.isRequired);
    return Object.fromEntries(
        given.map(([name, kind]) => [name, checkValue(caller, joined(path, name), options[name], kind)]),
    ) as Options;
}

/** The part of some options that one schema knows. */
export function optionsIn<Options>(schema: Schema<Options>, options: NoInfer<Options>): Options {
    return Object.fromEntries(
        Object.entries(options as object).filter(([name]) => Object.hasOwn(schema, name)),
    ) as Options;
}

/** Refuses an option that another one would leave without effect. */
export function refuseIgnored(where: string, name: string, reason: string): never {
    throw new TypeError(`${where}: "${name}" would be ignored, since ${reason}.`);
}
