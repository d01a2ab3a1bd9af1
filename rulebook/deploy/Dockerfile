# Put the project's wheel, and no other, beside this file.
FROM python:3.11-slim
COPY *.whl /opt/wheel/
RUN python3 -m venv /opt/rulebook && /opt/rulebook/bin/pip install --quiet --no-cache-dir /opt/wheel/*.whl
RUN install -d -m 700 -o nobody /srv/data
ENV PATH=/opt/rulebook/bin:$PATH RULEBOOK_DATA_DIR=/srv/data
USER nobody
WORKDIR /srv/data
VOLUME /srv/data
EXPOSE 8000
CMD ["rulebook", "serve", "--host", "0.0.0.0", "--port", "8000"]
