import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** A self-signed certificate for a host name and 127.0.0.1, which is its own authority. */
export function makeCertificate(folder: string, host = "localhost") {
  const [keyFile, certFile, pemFile] = ["key.pem", "cert.pem", "both.pem"].map((name) => join(folder, name));
  const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${host} -addext`;
  const names = `subjectAltName=DNS:${host},IP:127.0.0.1`;
  execFileSync("openssl", [...request.split(" "), names, "-keyout", keyFile, "-out", certFile], {
    stdio: "pipe",
  });
  writeFileSync(pemFile, readFileSync(keyFile, "utf8") + readFileSync(certFile, "utf8"));
  return { keyFile, certFile, pemFile };
}
