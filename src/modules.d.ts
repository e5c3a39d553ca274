// Modules that the build makes; see scripts/build.

declare module '#validators' {
  const validators: Record<string, unknown>;
  export default validators;
}
