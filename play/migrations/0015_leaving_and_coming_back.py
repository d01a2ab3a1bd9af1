from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0014_the_times_of_a_call"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="claimant",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="guest",
            name="former",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="guest",
            name="left",
            field=models.BooleanField(default=False),
        ),
    ]
