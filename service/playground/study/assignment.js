// A participant's assignment, as `teachd study` packs it into a link.

const VERSION = 1;

export async function unpack(packed) {
  let assignment;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    assignment = await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
    ).json();
  } catch {
    throw new Error("This link is damaged or cut short. Copy the whole of it and try again.");
  }
  if (assignment?.format !== "teachd-assignment" || assignment.version !== VERSION) {
    throw new Error(`This page reads version ${VERSION} of a study's links, and this link is not one.`);
  }
  return assignment;
}

/** Every screen that the participant passes, in order. Its `id` names its entry in the record. */
export function screensOf(assignment) {
  const ofDomain = (part, place) =>
    [
      { id: `${place}/rules`, kind: "rules" },
      ...part.demonstrations.map((_, index) => ({
        id: `${place}/demonstration/${index}`,
        kind: "demonstration",
        index,
      })),
      { id: `${place}/ratings`, kind: "ratings" },
      ...part.tests.flatMap((_, index) => [
        { id: `${place}/test/${index}`, kind: "test", index },
        { id: `${place}/confidence/${index}`, kind: "confidence", index },
      ]),
    ].map((screen) => ({ ...screen, part, place }));
  return [
    { id: "welcome", kind: "welcome" },
    ...assignment.domains.flatMap(ofDomain),
    { id: "comment", kind: "comment" },
  ];
}
