FROM debian:bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends make
WORKDIR /src
COPY Makefile ./
COPY .make .make
# The packages come before the sources, so that their layer is reused.
RUN make packages
COPY . .
RUN make -j"$(nproc)" install DESTDIR=/out LDFLAGS=-s

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libdeflate0 libexpat1 libgif7 libjansson4 libmicrohttpd12 libnettle8 libpng16-16 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin scrolld \
    && install -d -o scrolld -g scrolld /data
COPY --from=build /out/usr/local/bin/scrolld /usr/local/bin/scrolld
ENV SCROLLD_LISTEN=0.0.0.0 SCROLLD_PORT=8080 SCROLLD_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 8080
# bash opens the connection itself, so the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=3s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/$SCROLLD_PORT && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ok <&3"]
ENTRYPOINT ["scrolld"]
CMD ["serve"]
