import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="SavedGame",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("owner", models.CharField(db_index=True, max_length=64)),
                ("address", models.CharField(db_index=True, max_length=64)),
                ("size", models.PositiveIntegerField(default=0)),
                ("game", models.CharField(max_length=40)),
                ("uploaded", models.BooleanField(default=False)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                ("start", models.TextField()),
                ("tail", models.TextField(default="")),
                ("captions", models.JSONField(default=dict)),
                ("questions", models.JSONField(default=dict)),
                ("options", models.TextField(default="{}")),
                ("tally", models.TextField(default="{}")),
                ("position", models.PositiveIntegerField(default=0)),
                ("closed", models.CharField(default="", max_length=10)),
                ("result", models.CharField(default="", max_length=1000)),
                ("snapshot", models.TextField(default="")),
                ("snapshot_version", models.PositiveSmallIntegerField(default=0)),
                ("moments", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="Leaf",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("moves", models.TextField()),
                ("table", models.TextField()),
                (
                    "saved",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leaves",
                        to="play.savedgame",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("saved", "number"), name="one_leaf_a_number")
                ],
            },
        ),
    ]
