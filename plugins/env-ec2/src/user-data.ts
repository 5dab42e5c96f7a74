// What cloud-init does on a new instance.
import type { Keys } from "./keys.ts";
import type { Ec2Options } from "./options.ts";

export const LEASE_FILE = "/run/harbor-lease";
export const BOOTED_FILE = "/run/harbor-booted";

const INSTALL_DOCKER = `command -v dockerd || if command -v apt-get
then apt-get update && DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y docker.io docker-compose-v2
else dnf install -y docker; fi`;

/** Powers off, which terminates the instance, once the runner has not touched the file for that long. */
export const watchdog = (leaseSec: number) => `touch ${LEASE_FILE}; chmod 666 ${LEASE_FILE}
(trap '' HUP
while [ $(($(date +%s) - $(stat -c %Y ${LEASE_FILE}))) -lt ${leaseSec} ]; do sleep 2; done
poweroff) </dev/null >/dev/null 2>&1 &`;

export function userData({ host, login }: Keys, { bootstrap_docker, ssh_user }: Ec2Options, leaseSec: number) {
  const config = {
    ssh_keys: { ed25519_private: host.private, ed25519_public: host.public },
    ssh_authorized_keys: [login.public],
    bootcmd: [watchdog(leaseSec)],
    runcmd: [
      ...(bootstrap_docker ? [INSTALL_DOCKER] : []),
      "systemctl start docker",
      `usermod -aG docker ${ssh_user}`,
      `touch ${BOOTED_FILE}`,
    ],
  };
  // JSON is YAML.
  return Buffer.from(`#cloud-config\n${JSON.stringify(config)}\n`).toString("base64");
}
