# Any image like Debian 13 with Python 3.11 to 3.14 as python3, its venv module and libseccomp2.
ARG BASE=python:3.13-slim-trixie

FROM ${BASE} AS build
# Behind a private certificate authority: the path of its bundle, mounted into the build.
ARG PIP_CERT
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# They fetch and prepare the engine that a distant page hands over to.
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends nodejs npm >/dev/null
WORKDIR /source
COPY requirements/app.txt requirements/
# The first environment only lends its pip, which the image has no use for.
RUN python3 -m venv /opt/tools \
 && python3 -m venv --without-pip /opt/neurontrace \
 && /opt/tools/bin/pip --python /opt/neurontrace/bin/python install --quiet \
      --only-binary :all: --no-deps --requirement requirements/app.txt
COPY . .
RUN /opt/tools/bin/pip --python /opt/neurontrace/bin/python install --quiet --no-deps . \
 && /opt/tools/bin/pip --python /opt/neurontrace/bin/python check
RUN PATH=$PATH:/opt/tools/bin NODE_EXTRA_CA_CERTS=$PIP_CERT NEURONTRACE_CACHE_DIR=/opt/neurontrace/cache \
      /opt/neurontrace/bin/neurontrace export /tmp/site \
 && rm -r /opt/neurontrace/cache/downloads

FROM ${BASE}
# The official images come without the standard library's bytecode. On a read-only filesystem,
# every start, helper process and model import would compile it again.
RUN python3 -c "import compileall, sysconfig; compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2)"
COPY --from=build /opt/neurontrace /opt/neurontrace
# Model imports are confined with libseccomp, which Debian's apt brings. Fail here if it is missing.
RUN /opt/neurontrace/bin/python -c "import pyseccomp"
ENV PATH=/opt/neurontrace/bin:$PATH NEURONTRACE_HOST=0.0.0.0 PORT=8000
ENV NEURONTRACE_CACHE_DIR=/opt/neurontrace/cache
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s CMD ["python", "-m", "neurontrace.health"]
ENTRYPOINT ["neurontrace"]
