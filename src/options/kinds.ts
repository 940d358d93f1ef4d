/** The words that a schema of options is written in. */
import type { BaseTexture, Port } from "../babylon/types.js";
import { isOptionsObject, type Kind, type Schema } from "./checkOptions.js";
import { nearestName } from "./nearestName.js";

const has = (value: unknown, member: string): boolean => typeof value === "object" && !!value && member in value;

export const isTexture = (value: unknown): value is BaseTexture => has(value, "getTextureMatrix");
export const isPort = (value: unknown): value is Port => has(value, "ownerBlock");

export const kind = (expected: string, accepts: (value: unknown) => boolean): Kind => ({ expected, accepts });
export const numberThat = (range: string, holds: (value: number) => boolean): Kind => ({
    ...kind("a finite number", (value) => Number.isFinite(value) && holds(value as number)),
    range,
});

/** One of Babylon's colours or vectors, with one of these numbers of components. */
const tuple = (expected: string, ...widths: number[]): Kind =>
    kind(expected, (value) => {
        const components = has(value, "asArray") ? (value as { asArray(): number[] }).asArray() : [];
        return widths.includes(components.length) && components.every(Number.isFinite);
    });

export const NUMBER = kind("a finite number", Number.isFinite);
export const POSITIVE = numberThat("above 0", (value) => value > 0);
export const BOOLEAN = kind("true or false", (value) => typeof value === "boolean");
export const TEXT = kind("text", (value) => typeof value === "string");
export const LIST = kind("a list", Array.isArray);
export const OBJECT = kind("an object", isOptionsObject);
export const FUNCTION = kind("a function", (value) => typeof value === "function");
export const NULL = kind("null", (value) => value === null);
export const TEXTURE = kind("a texture", isTexture);
export const COLOR = tuple("a finite colour", 3, 4);
export const VECTOR2 = tuple("a finite Vector2", 2);
export const VECTOR3 = tuple("a finite Vector3", 3, 4);
export const PORT: Kind = {
    ...kind("a port", isPort),
    advice: (value) => (has(value, "outputs") ? "Give one of the block's outputs." : undefined),
};
/** For a value that something else checks. */
export const ANYTHING = kind("anything", () => true);

export const required = (inner: Kind): Kind => ({ ...inner, isRequired: true });
export const nested = <Options>(fields: Schema<Options>): Kind => ({ ...OBJECT, fields });

export function either(...kinds: Kind[]): Kind {
    const expected = kinds.map((one) => one.expected);
    return {
        expected: `${expected.slice(0, -1).join(", ")} or ${expected.at(-1)}`,
        accepts: (value) => kinds.some((one) => one.accepts(value)),
        advice: (value) => kinds.map((one) => one.advice?.(value)).find(Boolean),
    };
}

function adviceAmong(names: readonly string[], value: unknown, spell: (name: string) => string): string | undefined {
    const nearest = typeof value === "string" ? nearestName(value, names) : undefined;
    return nearest && `Did you mean ${spell(nearest)}?`;
}

/** A member of a numeric enum. */
export function member(enumName: string, members: Record<string, string | number>): Kind {
    const names = Object.keys(members).filter((name) => typeof members[name] === "number");
    return {
        expected: `a member of ${enumName} (${names.join(", ")})`,
        accepts: (value) => names.some((name) => members[name] === value),
        advice: (value) => adviceAmong(names, value, (name) => `${enumName}.${name}`),
    };
}

/** One of some fixed texts. */
export function oneOf(...texts: string[]): Kind {
    return {
        expected: texts.map((text) => `"${text}"`).join(", "),
        accepts: (value) => texts.includes(value as string),
        advice: (value) => adviceAmong(texts, value, (text) => `"${text}"`),
    };
}

export function listWith(item: Kind): Kind {
    return {
        expected: `a list of ${item.expected}`,
        accepts: (value) => Array.isArray(value) && value.every((one) => item.accepts(one)),
        advice: (value) => (Array.isArray(value) ? item.advice?.(value.find((one) => !item.accepts(one))) : undefined),
    };
}
