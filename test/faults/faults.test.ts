// In one file, so that they run side by side: the outages mostly wait, and the kills mostly work.
import "./outages.ts";
import "./kills.ts";
import "./disk.ts";
