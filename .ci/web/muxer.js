// What the studio uses of Mediabunny. To renew its copy: npm run -s muxer > ../../cmd/liferender/internal/studio/wasm/mediabunny.js
export { BufferTarget, EncodedPacket, EncodedVideoPacketSource, Mp4OutputFormat, Output, WebMOutputFormat } from "mediabunny";
