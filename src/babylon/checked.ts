/** Babylon promises nothing about its private members or its shader text, so every use of them is checked here. */
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.pure.js";

export function babylonChanged(missing: string): Error {
    return new Error(
        `babylonjs-surface-blocks cannot find ${missing} in Babylon.js ${AbstractEngine.Version}. Update the package.`,
    );
}

export function privateMember<T>(owner: object, name: string): T {
    if (!(name in owner)) throw babylonChanged(name);
    return (owner as Record<string, T>)[name];
}

export function setPrivateMember(owner: object, name: string, value: unknown): void {
    privateMember(owner, name);
    (owner as Record<string, unknown>)[name] = value;
}

/**
 * Some members exist only once they are needed. Gives the name of one, if a method of Babylon that uses it still does.
 */
export function nameUsedBy(method: unknown, name: string): string {
    if (!RegExp(`\\.${name}\\b`).test(String(method))) throw babylonChanged(name);
    return name;
}

export function findText(code: string, pattern: RegExp, description: string): RegExpMatchArray {
    const match = code.match(pattern);
    if (!match) throw babylonChanged(`the code for ${description}`);
    return match;
}

export function replaceText(code: string, pattern: RegExp, replacement: string, description: string): string {
    findText(code, pattern, description);
    return code.replace(pattern, replacement);
}
