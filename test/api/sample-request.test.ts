import { describe, expect, it } from "vitest";
import { describeSample } from "../../backend/api/sample-request";
import { airlineText, hash, policyOf } from "../support/engine";

const policy = policyOf(`${airlineText}\nignore: [^/health$]\n`);
const sample = (text) => describeSample(text, policy, hash);
const ORDER = `{"segments":[{"from":"广州","to":"LHR"}],"contact":{"phone":"13812345678"},"note":"it's"}`;

describe("a pasted request", () => {
  it.each([
    [
      "raw HTTP",
      `POST /ita/rest/intl/order HTTP/1.1\r\nHost: air.example:443\r\nCookie: a=1; JSESSIONID=secret\r\n\r\n${ORDER}`,
    ],
    [
      "Chrome's curl",
      `curl 'https://air.example/ita/rest/intl/order' \\\n  -b 'JSESSIONID=secret' \\\n  --data-raw $'${ORDER.replace("'", "\\'")}'`,
    ],
    [
      "a typed curl",
      `curl -X post -H "cookie: JSESSIONID=secret" -d ${JSON.stringify(ORDER)} http://air.example/ita/rest/intl/order`,
    ],
  ])("is read from %s, and masked", (_, text) => {
    const described = sample(text);
    expect(described).toMatchObject({
      tags: ["booking", "international"],
      missing: ["flight", "passenger"],
      request: {
        method: "POST",
        host: "air.example",
        route: "international-booking",
        fields: { from: ["广州"], phone: [expect.stringMatching(/^~/)] },
        session: expect.stringMatching(/^~/),
      },
    });
    expect(JSON.stringify(described)).not.toMatch(/13812345678|secret/);
  });

  it("may be a bare URL or path", () => {
    expect(sample(" https://air.example/fares?from=CAN&to=PEK#top\n").request.fields).toMatchObject({
      to: ["PEK"],
    });
    expect(["/a.css", "/health", "GET /other"].map((text) => sample(text).kind)).toEqual([
      "asset",
      "ignored",
      "page",
    ]);
  });

  it("says when its body is broken, or it is no request", () => {
    expect(sample("POST /ita/rest/intl/order\n\n{oops").unreadable).toContain("phone");
    expect(() => sample("hello there")).toThrow(/paste a URL/);
  });
});
