// Makes video with the browser's own encoder, for internal/codec/ffmpeg.

/** The codecs to try for each format, best first: H.264 at levels 4.2 and 5.2, and VP9. */
const codecs = {
  mp4: ["avc1.64002a", "avc1.42002a", "avc1.640034", "avc1.420034"],
  webm: ["vp09.00.41.08", "vp09.00.51.08"],
};

/** What the frames are in, as for ffmpeg. */
const colorSpace = /** @type {const} */ ({ matrix: "bt709", primaries: "bt709", transfer: "iec61966-2-1", fullRange: false });

/** Milliseconds to wait for an encoder that says nothing. */
const patience = 10_000;
const sampleRate = 48_000;
const mostQueued = 4;
const secondsBetweenKeys = 5;

/** Safari's H.264 takes no notice of the bit rate except in real time, in which others drop frames. */
const latencyMode = /AppleWebKit/.test(navigator.userAgent) && !/Chrome/.test(navigator.userAgent) ? "realtime" : "quality";

/**
 * Encodes a frame, since Firefox says that it supports what it then cannot do.
 * @param {VideoEncoderConfig} config
 */
async function works(config) {
  let [made, encoder] = [false, /** @type {VideoEncoder | undefined} */ (undefined)];
  try {
    if (!(await VideoEncoder.isConfigSupported(config)).supported) return false;
    const { width: codedWidth, height: codedHeight } = config;
    (encoder = new VideoEncoder({ output: () => (made = true), error() {} })).configure(config);
    const frame = new VideoFrame(new Uint8Array(codedWidth * codedHeight * 1.5), { format: "I420", codedWidth, codedHeight, timestamp: 0 });
    encoder.encode(frame);
    frame.close();
    await Promise.race([encoder.flush(), new Promise((resolve) => setTimeout(resolve, patience))]);
  } catch {
    // Nothing was made.
  }
  if (encoder?.state === "configured") encoder.close();
  return made;
}

/**
 * @param {"mp4" | "webm"} format
 * @param {Omit<VideoEncoderConfig, "codec">} wanted
 * @param {boolean} simple rules out H.264's High profile
 */
export async function configFor(format, wanted, simple) {
  for (const codec of codecs[format].filter((name) => !(simple && name.startsWith("avc1.64")))) {
    // Firefox garbles the header of H.264 in its other format. In this one, Mediabunny writes that.
    /** @type {VideoEncoderConfig} */
    const config = { ...wanted, codec, ...(format === "mp4" && { latencyMode, avc: { format: "annexb" } }) };
    if (await works(config)) return config;
  }
  throw new Error(`this browser cannot make video of ${wanted.width}x${wanted.height}; choose another size or format`);
}

/** @param {"mp4" | "webm"} format */
export async function soundConfigFor(format) {
  const config = { codec: format === "mp4" ? "mp4a.40.2" : "opus", sampleRate, numberOfChannels: 2, bitrate: 128_000 };
  if (!(await globalThis.AudioEncoder?.isConfigSupported(config))?.supported) throw new Error("this browser cannot give this kind of video sound; choose another format");
  return config;
}

/**
 * @param {"mp4" | "webm"} format
 * @param {Uint8Array<ArrayBuffer>} samples in stereo, of 16 bits
 */
async function encodeSound(format, samples) {
  /** @type {[EncodedAudioChunk, EncodedAudioChunkMetadata | undefined][]} */
  const chunks = [];
  const encoder = new AudioEncoder({ output: (chunk, metadata) => chunks.push([chunk, metadata]), error() {} }); // flush tells of it
  encoder.configure(await soundConfigFor(format));
  const whole = new AudioData({ format: "s16", sampleRate, numberOfChannels: 2, numberOfFrames: samples.length / 4, timestamp: 0, data: samples });
  encoder.encode(whole);
  whole.close();
  await encoder.flush();
  encoder.close();
  return chunks;
}

/**
 * @param {"mp4" | "webm"} format
 * @param {number} width
 * @param {number} height
 * @param {number} framerate
 * @param {number} bitrate
 * @param {boolean} simple
 * @param {Uint8Array<ArrayBuffer>} samples of its sound, if it has any
 */
export async function openVideo(format, width, height, framerate, bitrate, simple, samples) {
  const config = await configFor(format, { width, height, framerate, bitrate: Math.round(bitrate) }, simple);
  const muxer = await import("./muxer.js");
  const target = new muxer.BufferTarget();
  const track = new muxer.EncodedVideoPacketSource(format === "mp4" ? "avc" : "vp9");
  const output = new muxer.Output({
    target,
    format: format === "mp4" ? new muxer.Mp4OutputFormat({ fastStart: "in-memory" }) : new muxer.WebMOutputFormat(),
  });
  output.addVideoTrack(track, { frameRate: framerate });

  const sound = new muxer.EncodedAudioPacketSource(format === "mp4" ? "aac" : "opus");
  const chunks = samples.length > 0 ? await encodeSound(format, samples) : [];
  if (chunks.length > 0) output.addAudioTrack(sound);

  let written = output.start();
  for (const [chunk, metadata] of chunks) written = written.then(() => sound.add(muxer.EncodedPacket.fromEncodedChunk(chunk), metadata));
  let frames = 0;
  let wake = () => {};
  /** @type {Error | undefined} */
  let failure;
  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      const packet = muxer.EncodedPacket.fromEncodedChunk(chunk).clone({ duration: 1 / framerate });
      // Firefox does not pass on what the frames are in. A key frame of VP9 says that in three bits, where 2 is BT.709.
      if (format === "webm" && packet.type === "key") packet.data[4] = (packet.data[4] & 0x1f) | (2 << 5);
      const decoderConfig = metadata?.decoderConfig && { ...metadata.decoderConfig, colorSpace };
      written = written.then(() => track.add(packet, { decoderConfig }));
    },
    error(error) {
      failure = new Error(`the browser's video encoder failed (${error.message}); choose another format`);
      wake();
    },
  });
  encoder.ondequeue = () => wake();
  encoder.configure(config);

  return {
    /** @param {Uint8Array<ArrayBuffer>} planes of a frame in I420 */
    async add(planes) {
      while (encoder.encodeQueueSize >= mostQueued && !failure) await new Promise((resolve) => (wake = () => resolve(null)));
      if (failure) throw failure;
      const timestamp = Math.round((frames * 1e6) / framerate);
      const frame = new VideoFrame(planes, { format: "I420", codedWidth: width, codedHeight: height, timestamp, colorSpace });
      encoder.encode(frame, { keyFrame: frames++ % Math.ceil(secondsBetweenKeys * framerate) === 0 });
      frame.close();
    },

    async finish() {
      if (failure) throw failure;
      await encoder.flush();
      await written;
      await output.finalize();
      return new Uint8Array(target.buffer ?? new ArrayBuffer(0));
    },

    release() {
      if (encoder.state !== "closed") encoder.close();
    },
  };
}
