/** Unsaved work, one draft a material. Graphs hold their textures, which is too much for localStorage. */
import { build, vetted } from "./materialFiles.js";

const STORE = "drafts";
const resultOf = (request) =>
    new Promise((done, failed) => Object.assign(request, { onsuccess: () => done(request.result), onerror: () => failed(request.error) }));
let opening;

async function transact(mode, act) {
    opening ??= resultOf(Object.assign(indexedDB.open("surface-blocks"), { onupgradeneeded: ({ target }) => target.result.createObjectStore(STORE) }));
    const transaction = (await opening).transaction(STORE, mode);
    const request = act(transaction.objectStore(STORE));
    await new Promise((oncomplete, failed) => Object.assign(transaction, { oncomplete, onabort: () => failed(transaction.error) }));
    return request.result;
}

const allOf = (sceneId) => IDBKeyRange.bound([sceneId], [sceneId, []]);

export const saveDraft = (sceneId, name, material) => transact("readwrite", (store) => store.put(JSON.stringify(material.serialize()), [sceneId, name]));
export const discardDrafts = (sceneId) => transact("readwrite", (store) => store.delete(allOf(sceneId)));

/**
 * Takes materials by name. Gives how many drafts there were, the names of those restored, and what was wrong with any
 * of them.
 */
export async function restoreDrafts(sceneId, materials) {
    const keys = await transact("readonly", (store) => store.getAllKeys(allOf(sceneId)));
    const [problems, restored] = [[], new Set()];
    for (const [, name] of keys.filter((key) => materials.has(key[1]))) {
        const material = materials.get(name);
        try {
            material.parseSerializedObject(await vetted(await transact("readonly", (store) => store.get([sceneId, name])), material, { mustBuild: false }));
        } catch (error) {
            problems.push(`Your edits to “${name}” were not restored: ${error.message}`);
            continue;
        }
        restored.add(name);
        await build(material).catch((error) => problems.push(`Your edits to “${name}” are back, but do not build yet: ${error.message}`));
    }
    return { count: keys.length, restored, problems };
}
