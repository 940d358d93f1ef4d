/** Extension points, for objects of Babylon and its editor that have none. */
import { privateMember } from "./checked.js";

type Method = (...args: never[]) => unknown;

/** Puts `around` in the place of one object's method, and hands it the original. Gives a function that undoes this. */
export function wrap<O extends Record<K, Method>, K extends keyof O & string>(
    owner: O,
    key: K,
    around: (original: O[K], ...args: Parameters<O[K]>) => ReturnType<O[K]>,
): () => void {
    const original = privateMember<Method>(owner, key).bind(owner) as O[K];
    return override(owner, key, { value: (...args: Parameters<O[K]>) => around(original, ...args), writable: true });
}

/** Gives one object a property in place of its class's. Gives a function that undoes this. */
export function override(owner: object, key: string, property: PropertyDescriptor): () => void {
    const before = Object.getOwnPropertyDescriptor(owner, key);
    Object.defineProperty(owner, key, { configurable: true, ...property });
    return () => (before ? Object.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key));
}

/** Calls back with a property's value, now if it has one, and whenever it is assigned. */
export function watch<K extends string, V>(owner: { [key in K]?: V }, key: K, callback: (value: V) => void): void {
    let current = owner[key];
    if (current) callback(current);
    Reflect.defineProperty(owner, key, {
        configurable: true,
        get: () => current,
        set(value: V) {
            current = value;
            if (value) callback(value);
        },
    });
}
