// The types of mediabunny.js, for the check of the scripts.
export * from "../../../../../.ci/web/node_modules/mediabunny/dist/modules/src/index.js";
